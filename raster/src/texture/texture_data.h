// A texture and all that is derived from it alone. Each part is worked out when first needed.

#pragma once

#include <tendril/raster/image.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdint>
#include <list>
#include <mutex>
#include <span>
#include <vector>

#include "raster/src/texture/texels.h"

namespace tendril::raster {

// How often each axis is halved. They are apart so that squeezing one does not blur the other.
struct MipLevel {
  static constexpr int kCount = 15;  // 16,384 texels come down to one

  int x = 0;
  int y = 0;

  bool operator==(const MipLevel&) const = default;
};

// Columns where a row and the one below it are both opaque, or both transparent.
struct TexelRun {
  int from = 0;
  int to = 0;
  bool opaque = false;
};

// The least and the most of x, y, x + y and x - y among the texels that are not transparent.
struct InkExtent {
  std::array<int, 4> least{INT_MAX, INT_MAX, INT_MAX, INT_MAX};
  std::array<int, 4> most{INT_MIN, INT_MIN, INT_MIN, INT_MIN};
  // The longest run of transparent rows between those.
  int gap_from = 0;
  int gap_to = 0;
};

class TextureData {
 public:
  explicit TextureData(const Image& image);

  static const TextureData& of(const Texture& texture) { return *texture.data_; }

  const Texels& texels() const { return full_size_; }
  const Texels& texels(MipLevel level) const;
  // Only those long enough to be worth skipping.
  std::span<const TexelRun> runs(int row) const;
  const InkExtent& ink() const;
  std::uint64_t hash() const;

 private:
  const Texels& shrink_to(MipLevel level) const;
  void find_runs() const;

  Texels full_size_;

  mutable std::mutex shrinking_;
  mutable std::list<Texels> shrunk_;
  mutable std::array<std::atomic<const Texels*>, MipLevel::kCount * MipLevel::kCount> levels_{};

  mutable std::once_flag runs_found_;
  mutable std::vector<TexelRun> runs_;
  mutable std::vector<std::uint32_t> first_run_of_row_;

  mutable std::once_flag ink_found_;
  mutable InkExtent ink_;

  mutable std::once_flag hashed_;
  mutable std::uint64_t hash_ = 0;
};

// A hash of the texture's size and texels, worked out once.
std::uint64_t content_hash(const Texture& texture);

}  // namespace tendril::raster
