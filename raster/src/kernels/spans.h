// What the kernels draw on. All coordinates are those of the whole picture, so that no value
// depends on where a crop, a band or a span begins.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace tendril::raster {

// Few enough that a band stays in cache for all of its items.
inline constexpr int kBandRows = 32;

// Kernels work in whole vectors, and may read or rewrite this many elements past a row's end.
inline constexpr int kRowSlack = 32;

// Some also work in whole strips, and so on this many rows below a box.
inline constexpr int kRowsOfSlack = 7;

// Room for a row in whole vectors, with its slack and the column that takes what is right of it.
constexpr int stride_for(int width) { return (width + 8) / 8 * 8 + kRowSlack; }

// The right and bottom sides are excluded.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return left >= right || top >= bottom; }
  bool operator==(const PixelBox&) const = default;
};

inline PixelBox overlap(const PixelBox& a, const PixelBox& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

inline PixelBox around(const PixelBox& a, const PixelBox& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

// Rows of values that stand for part of the picture.
template <typename T>
struct Plane {
  T* first = nullptr;  // at (left, top)
  int stride = 0;
  int left = 0;
  int top = 0;

  T* at(int x, int y) const { return first + ((y - top) * stride + (x - left)); }
};

// Part of a row.
struct Span {
  int left = 0;
  int right = 0;
  int y = 0;
  std::uint8_t* coverage = nullptr;  // from `left` on; null where all is covered

  // The part from `from` to `to`, which may be empty.
  Span cut(int from, int to) const {
    from = std::clamp(from, left, right);
    return {from, std::min(to, right), y, coverage == nullptr ? nullptr : coverage + (from - left)};
  }
  bool empty() const { return left >= right; }
};

}  // namespace tendril::raster
