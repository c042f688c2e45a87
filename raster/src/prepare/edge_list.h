#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/kernels/edges.h"
#include "raster/src/kernels/spans.h"
#include "raster/src/prepare/allowance.h"

namespace tendril::raster {

// Geometry is cut only to this fixed, far box. Cutting it to the surface would move edges, and a
// crop must not.
inline constexpr double kGuardPx = 1 << 17;

inline bool inside_guard(Point px) {
  return std::abs(px.x) <= kGuardPx && std::abs(px.y) <= kGuardPx;
}

struct FixedPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
};

// For a point inside the guard box.
inline FixedPoint to_fixed(Point px) {
  // Truncating rounds down only what is positive.
  constexpr std::int32_t kLift = 1 << 30;
  return {static_cast<std::int32_t>(px.x * kSubpixels + (kLift + 0.5)) - kLift,
          static_cast<std::int32_t>(px.y * kSubpixels + (kLift + 0.5)) - kLift};
}

// Flattening what is outside onto the box's sides changes no winding number inside.
inline FixedPoint onto_guard(Point px) {
  return to_fixed({std::clamp(px.x, -kGuardPx, kGuardPx), std::clamp(px.y, -kGuardPx, kGuardPx)});
}

inline int floor_px(std::int32_t subpixels) { return subpixels >> kSubpixelBits; }
inline int ceil_px(std::int32_t subpixels) { return floor_px(subpixels + kSubpixels - 1); }

// The pixels that `bounds` touches, inside the guard box.
inline PixelBox pixels_touched(const Bounds& bounds) {
  const FixedPoint low = onto_guard(bounds.low);
  const FixedPoint high = onto_guard(bounds.high);
  return {floor_px(low.x), floor_px(low.y), ceil_px(high.x), ceil_px(high.y)};
}

// The edges of polygons, snapped to subpixels.
class EdgeList {
 public:
  // No line is split into more.
  static constexpr int kMostEdgesPerLine = 1024;

  // Keeps only the edges with some height in `rows`. `near` promises that all is inside the guard.
  void add(std::span<const Point> polygon, bool near, const PixelBox& rows);
  void make_room(std::size_t more) {
    if (count_ + more > edges_.size()) grow(more);
  }
  // Where the allowance does not let the list grow, it forgets its edges and only counts them.
  void clear(Allowance* allowance = nullptr) {
    count_ = forgotten_ = 0;
    allowance_ = allowance;
  }

  std::size_t size() const { return forgotten_ + count_; }
  EdgeRun run(std::size_t first, std::size_t count) const {
    return {edges_.data() + first, first_rows_.data() + first, end_rows_.data() + first,
            static_cast<int>(count)};
  }

 private:
  void grow(std::size_t more);
  void add_near_lines(Point start, std::span<const Point> points, const PixelBox& rows);
  void add_far_line(Point from, Point to, const PixelBox& rows);
  void add_long_line(FixedPoint from, FixedPoint to, const PixelBox& rows);
  void add_edge(FixedPoint from, FixedPoint to, const PixelBox& rows);

  // These only grow; the first `count_` are in use.
  std::vector<Edge> edges_;
  std::vector<std::int16_t> first_rows_;
  std::vector<std::int16_t> end_rows_;
  std::size_t count_ = 0;
  std::size_t forgotten_ = 0;
  Allowance* allowance_ = nullptr;
};

}  // namespace tendril::raster
