#pragma once

#include <vector>

#include "raster/src/kernels/spans.h"

namespace tendril::raster {

// Memory for one band of a plane. It only grows, starts as zeros, and has slack on either side.
template <typename T>
class BandBuffer {
 public:
  void reserve_columns(std::size_t columns) {
    const std::size_t size = columns * kBandRows + 2 * kRowSlack;
    if (values_.size() < size) values_.resize(size);
  }
  void reserve(int width) { reserve_columns(stride_for(width)); }

  T* data() { return values_.data() + kRowSlack; }
  // Laid out for `box` alone, so that small shapes keep to the same few cache lines.
  Plane<T> over(const PixelBox& box) {
    return {data(), stride_for(box.width()), box.left, box.top};
  }

 private:
  std::vector<T> values_;
};

}  // namespace tendril::raster
