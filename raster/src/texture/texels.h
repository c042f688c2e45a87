#pragma once

#include <tendril/raster/geometry.h>

#include <cstddef>
#include <vector>

#include "raster/src/pixel.h"

namespace tendril::raster {

// One size of a texture. Its first columns and rows are repeated after the last, so that a filter
// reads its neighbours, and a vector its lanes, without asking whether they wrap.
class Texels {
 public:
  static constexpr int kExtraColumns = 9;
  static constexpr int kExtraRows = 2;

  // Calls fill_row(y, pixels) for each row.
  template <typename FillRow>
  Texels(PixelSize size, const FillRow& fill_row)
      : size_(size), pixels_(static_cast<std::size_t>(stride()) * (size.height + kExtraRows)) {
    for (int y = 0; y < size.height; ++y) fill_row(y, &pixels_[offset_of(y)]);
    finish();
  }

  PixelSize size() const { return size_; }
  bool opaque() const { return opaque_; }
  int stride() const { return size_.width + kExtraColumns; }
  const Pixel* row(int y) const { return &pixels_[offset_of(y)]; }

  // Each texel of the result is the mean of the area that it covers, so it still tiles.
  Texels narrowed() const;
  Texels shortened() const;

 private:
  std::size_t offset_of(int y) const { return static_cast<std::size_t>(y) * stride(); }
  void finish();

  PixelSize size_;
  bool opaque_ = false;
  std::vector<Pixel> pixels_;
};

}  // namespace tendril::raster
