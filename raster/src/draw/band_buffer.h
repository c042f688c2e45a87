#pragma once

#include <cstdint>
#include <vector>

#include "raster/src/kernels/spans.h"

namespace tendril::raster {

// Memory for one band of a plane. It only grows, starts as zeros, and is aligned for vectors.
template <typename T>
class BandBuffer {
 public:
  void reserve_columns(std::size_t columns) {
    const std::size_t size = columns * kBandRows + kRowSlack + kCacheLine;
    if (values_.size() < size) values_.resize(size);
  }
  void reserve(int width) { reserve_columns(stride_for(width)); }
  void reserve_with_rows_of_slack(int width) {
    reserve_columns(stride_for(width) * (kBandRows + kRowsOfSlack) / kBandRows + 1);
  }

  T* data() {
    const auto address = reinterpret_cast<std::uintptr_t>(values_.data());
    const std::size_t skipped = -address % kCacheLine / sizeof(T);
    return values_.data() + skipped;
  }
  // Laid out for `box` alone, so that small shapes keep to the same few cache lines.
  Plane<T> over(const PixelBox& box) {
    return {data(), stride_for(box.width()), box.left, box.top};
  }

 private:
  static constexpr std::size_t kCacheLine = 64;

  std::vector<T> values_;
};

}  // namespace tendril::raster
