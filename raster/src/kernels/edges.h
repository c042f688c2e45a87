// Geometry in the form that the kernels read.

#pragma once

#include <array>
#include <cstdint>

namespace tendril::raster {

inline constexpr int kSubpixelBits = 12;
inline constexpr int kSubpixels = 1 << kSubpixelBits;

// A whole pixel's area. Sums of areas wrap.
inline constexpr std::int32_t kFullArea = 1 << 15;

// Longer lines are split, so that floats counted from an edge's top hold every subpixel of it.
inline constexpr int kLongestEdgePx = 1024;

// An edge is always measured from its top, so the two sides of a shared edge cancel exactly.
struct Edge {
  std::int32_t top_subpixels;
  std::int32_t column;  // that its top is in
  float x;              // of its top, within that column
  float height;
  float x_per_y;
  float area_per_x;       // how much of a row's area lies left of it, for each pixel along
  float half_x_per_area;  // half the inverse of that
  float sign;             // -0 if it was drawn upwards, else 0
};

struct EdgeRun {
  // Kernels read the rows in whole vectors, up to this many past the last.
  static constexpr int kSlack = 64;

  const Edge* edges = nullptr;
  const std::int16_t* first_rows = nullptr;
  const std::int16_t* end_rows = nullptr;
  int count = 0;
};

// A side of a sheet's triangle. Neighbours hold the same numbers for the side that they share.
struct Side {
  float top_x = 0;
  float top_y = 0;
  float bottom_x = 0;
  float bottom_y = 0;
  float x_per_y = 0;
};

struct TriangleSides {
  std::array<Side, 3> sides;  // top to bottom, top to middle, middle to bottom
  std::uint8_t on_rim = 0;    // a bit for each
};

}  // namespace tendril::raster
