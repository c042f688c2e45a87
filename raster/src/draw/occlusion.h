// Finds what cannot be seen of a band's large rectangles, such as a stack of scrolling layers: what
// a later opaque one covers, and where their own textures are transparent. It changes no pixel.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "raster/src/prepare/frame.h"

namespace tendril::raster {

class Occlusion {
 public:
  // For each row of the band, a bit for each of up to 64 tiles.
  using Tiles = std::array<std::uint64_t, kBandRows>;

  // Returns the marks from the first that can be seen.
  std::span<const Mark* const> survey(std::span<const Mark* const> marks, const Frame& frame,
                                      const PixelBox& band);

  // The spans in which no item is sure to replace what the band held before.
  std::span<Span> uncovered();

  // What can be seen of an item.
  struct Survey {
    const PreparedItem* item = nullptr;
    Tiles opaque;  // where its texture is
    Tiles others;
  };
  // Null if it has none. Call it in the items' order.
  const Survey* survey_of(const PreparedItem& item);
  // These parts of the spans. They last until the next call.
  std::span<Span> keep(std::span<const Span> spans, const Tiles& wanted);

 private:
  void survey_item(const PreparedItem& prepared, const Frame& frame);
  void survey_texture(const PreparedItem& prepared, const PixelBox& box, Tiles& opaque,
                      Tiles& transparent) const;
  std::uint64_t tiles_inside(double left, double right) const;

  PixelBox band_;
  int tile_px_ = 0;
  Tiles covered_{};
  std::array<Survey, 32> surveys_;  // last item first
  std::size_t survey_count_ = 0;
  std::array<Span, kMaxScannedSpans + 32 * kBandRows> spans_;
};

}  // namespace tendril::raster
