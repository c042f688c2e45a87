// Geometry in the form that the kernels read.

#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace tendril::raster {

inline constexpr int kSubpixelBits = 12;
inline constexpr int kSubpixels = 1 << kSubpixelBits;

// A whole pixel's area. Sums of areas wrap.
inline constexpr std::int32_t kFullArea = 1 << 15;

// Longer lines are split, so that floats counted from an edge's top hold every subpixel of it.
inline constexpr int kLongestEdgePx = 1024;

struct FixedPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;

  bool operator==(const FixedPoint&) const = default;
};

inline int floor_px(std::int32_t subpixels) { return subpixels >> kSubpixelBits; }
inline int ceil_px(std::int32_t subpixels) { return floor_px(subpixels + kSubpixels - 1); }

// Ends a chain of points.
inline constexpr FixedPoint kPenUp{0, INT32_MIN};

// Chains, in which an edge joins each point to the next. An edge is always measured from its top,
// so the two sides of a shared edge cancel exactly.
using EdgeRun = std::span<const FixedPoint>;
// Kernels read a run in whole vectors, up to this many points past its end.
inline constexpr int kEdgeRunSlack = 8;

// A convex region, as what four slanting strips have in common. In each row, a strip runs from
// `left` to `right`, both moved by `x_per_y` for each row below the anchor's.
struct Slabs {
  struct Slab {
    float left = 0;
    float right = 0;
    float x_per_y = 0;
  };

  int anchor_y = 0;
  std::array<Slab, 4> each;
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
