#include "raster/src/texture/texture_data.h"

#include <algorithm>

#include "raster/src/limits.h"
#include "support/src/hash.h"

namespace tendril {
namespace raster {

TextureData::TextureData(const Image& image)
    : full_size_(image.size(), [&](int y, Pixel* out) {
        const auto width = static_cast<std::size_t>(image.width());
        std::ranges::transform(image.pixels().subspan(y * width, width), out,
                               [](Color color) { return premultiplied(color); });
      }) {
  levels_[0] = &full_size_;
}

const Texels& TextureData::texels(MipLevel level) const {
  if (const Texels* ready = levels_[level.y * MipLevel::kCount + level.x]) return *ready;
  const std::lock_guard lock(shrinking_);
  return shrink_to(level);
}

// Rounding depends on the order of the halvings, so each level has one way to it: along the
// diagonal, then straight.
const Texels& TextureData::shrink_to(MipLevel level) const {
  std::atomic<const Texels*>& slot = levels_[level.y * MipLevel::kCount + level.x];
  if (slot == nullptr) {
    slot = &shrunk_.emplace_back(level.x > level.y ? shrink_to({level.x - 1, level.y}).narrowed()
                                                   : shrink_to({level.x, level.y - 1}).shortened());
  }
  return *slot;
}

std::span<const TexelRun> TextureData::runs(int row) const {
  std::call_once(runs_found_, [this] { find_runs(); });
  return {runs_.data() + first_run_of_row_[row], runs_.data() + first_run_of_row_[row + 1]};
}

void TextureData::find_runs() const {
  const auto [width, height] = full_size_.size();
  const int shortest = std::min(16, width);
  runs_.clear();
  first_run_of_row_.assign(1, 0);
  for (int y = 0; y < height; ++y) {
    const Pixel* upper = full_size_.row(y);
    const Pixel* lower = full_size_.row(y + 1);
    const auto alpha_sum = [&](int x) { return alpha_of(upper[x]) + alpha_of(lower[x]); };
    for (int from = 0, to = 0; from < width; from = to) {
      const unsigned sum = alpha_sum(from);
      while (to < width && alpha_sum(to) == sum) ++to;
      if ((sum == 0 || sum == 2 * 255) && to - from >= shortest) {
        runs_.push_back({from, to, sum != 0});
      }
    }
    first_run_of_row_.push_back(static_cast<std::uint32_t>(runs_.size()));
  }
}

const InkExtent& TextureData::ink() const {
  std::call_once(ink_found_, [this] {
    const auto [width, height] = full_size_.size();
    for (int y = 0; y < height; ++y) {
      const Pixel* row = full_size_.row(y);
      int first = 0;
      int last = width - 1;
      while (first <= last && row[first] == 0) ++first;
      while (first < last && row[last] == 0) --last;
      if (first > last) continue;
      if (ink_.least[1] < y && y - (ink_.most[1] + 1) > ink_.gap_to - ink_.gap_from) {
        ink_.gap_from = ink_.most[1] + 1;
        ink_.gap_to = y;
      }
      const std::array least{first, y, first + y, first - y};
      const std::array most{last, y, last + y, last - y};
      for (std::size_t i = 0; i < least.size(); ++i) {
        ink_.least[i] = std::min(ink_.least[i], least[i]);
        ink_.most[i] = std::max(ink_.most[i], most[i]);
      }
    }
  });
  return ink_;
}

std::uint64_t TextureData::hash() const {
  std::call_once(hashed_, [this] {
    Hasher hasher;
    hasher.add(full_size_.size());
    for (int y = 0; y < full_size_.size().height; ++y) {
      hasher.add_all(std::span(full_size_.row(y), full_size_.size().width));
    }
    hash_ = hasher.value();
  });
  return hash_;
}

std::uint64_t content_hash(const Texture& texture) { return TextureData::of(texture).hash(); }

}  // namespace raster

Texture::Texture(const Image& image) {
  raster::check_picture_size(image.width(), image.height());
  data_ = std::make_shared<const raster::TextureData>(image);
}

PixelSize Texture::size() const { return data_->texels().size(); }

Image Texture::image() const {
  Image image(size());
  for (int y = 0; y < image.height(); ++y) {
    std::transform(data_->texels().row(y), data_->texels().row(y) + image.width(), &image.at(0, y),
                   raster::straight);
  }
  return image;
}

}  // namespace tendril
