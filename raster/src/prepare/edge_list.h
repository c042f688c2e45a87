#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "raster/src/geometry/line_cut.h"
#include "raster/src/geometry/point_lanes.h"
#include "raster/src/kernels/edges.h"
#include "raster/src/kernels/spans.h"
#include "raster/src/prepare/allowance.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Geometry is cut only to this fixed, far box. Cutting it to the surface would move edges, and a
// crop must not.
inline constexpr double kGuardPx = 1 << 17;
extern const Bounds kGuard;

inline bool inside_guard(Point px) {
  return std::abs(px.x) <= kGuardPx && std::abs(px.y) <= kGuardPx;
}

// For a point inside the guard box.
inline FixedPoint to_fixed(PointLanes px) {
  // Truncating rounds down only what is positive.
  constexpr std::int32_t kLift = 1 << 30;
  using Pair = std::int32_t __attribute__((vector_size(8)));
  const Pair fixed = __builtin_convertvector(px * double{kSubpixels} + (kLift + 0.5), Pair) - kLift;
  return {fixed[0], fixed[1]};
}

// Flattening what is outside onto the box's sides changes no winding number inside.
inline FixedPoint onto_guard(const Point& px) { return to_fixed(clamped(load(px), kGuard)); }

inline PixelBox pixels_touched(FixedPoint low, FixedPoint high) {
  return {floor_px(low.x), floor_px(low.y), ceil_px(high.x), ceil_px(high.y)};
}
inline PixelBox pixels_inside(FixedPoint low, FixedPoint high) {
  return {ceil_px(low.x), ceil_px(low.y), floor_px(high.x), floor_px(high.y)};
}
// Inside the guard box.
inline PixelBox pixels_touched(const Bounds& bounds) {
  return pixels_touched(onto_guard(bounds.low), onto_guard(bounds.high));
}

// Calls add(from, to) for each piece of a line that may leave the guard box, in order. It is cut
// from its top, whichever way it was drawn.
template <typename Add>
void cut_to_guard(Point from, Point to, const Add& add) {
  const bool upwards = to.y < from.y;
  CutLine line = cut_line(upwards ? to : from, upwards ? from : to, kGuard);
  if (upwards) std::reverse(line.points.begin(), line.points.begin() + line.count);
  for (int i = 1; i < line.count; ++i)
    add(onto_guard(line.points[i - 1]), onto_guard(line.points[i]));
}

// Whether all edges in these bounds can be kept as they are, for a window with these rows.
inline bool fits_whole(const Bounds& bounds, const PixelBox& rows) {
  return bounds.low.y >= rows.top && bounds.high.y <= rows.bottom && bounds.low.x >= -kGuardPx &&
         bounds.high.x <= kGuardPx && bounds.high.x - bounds.low.x < kLongestEdgePx - 1 &&
         bounds.high.y - bounds.low.y < kLongestEdgePx - 1;
}

// The edges of polygons, snapped to subpixels.
class EdgeList {
 public:
  // No line takes more.
  static constexpr int kMostPointsPerLine = 1024;

  // Only where `fits_whole`.
  void add_whole(std::span<const Point> polygon) {
    FixedPoint* out = extend(polygon.size() + 2);
    *out = to_fixed(load(polygon.back()));
    write_chain(out, polygon.size(), [&](std::size_t i) { return to_fixed(load(polygon[i])); });
  }
  // Likewise: the `count` points after `first`, each `step` on from the last.
  void add_whole(const FixedPoint* first, std::size_t count, std::ptrdiff_t step) {
    FixedPoint* out = extend(count + 2);
    *out = *first;
    write_chain(out, count, [&](std::size_t /*index*/) { return *(first += step); });
  }

  // These keep only the edges with some height in `rows`. `near` promises that all is inside the
  // guard.
  void add(std::span<const Point> polygon, bool near, const PixelBox& rows);
  void add(FixedPoint from, FixedPoint to, const PixelBox& rows);

  // Not an edge, but counted as two.
  void add_rectangle(FixedPoint low, FixedPoint high) {
    FixedPoint* out = extend(2);
    out[0] = low;
    out[1] = high;
    edge_count_ += 2;
  }

  void make_room(std::size_t more) {
    if (count_ + more + kEdgeRunSlack > points_.size()) grow(more);
  }
  // Where the allowance does not let the list grow, it forgets its edges and only counts them.
  void clear(Allowance* allowance = nullptr) {
    count_ = run_start_ = edge_count_ = 0;
    allowance_ = allowance;
  }

  std::size_t edge_count() const { return edge_count_; }
  // What was added since it was last called.
  Range end_run() {
    const std::size_t first = std::exchange(run_start_, count_);
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count_ - first)};
  }
  EdgeRun run(Range range) const { return range.of(points_); }

 private:
  FixedPoint* extend(std::size_t more) {
    make_room(more);
    return &points_[std::exchange(count_, count_ + more)];
  }
  template <typename Next>
  void write_chain(FixedPoint* start, std::size_t count, const Next& next) {
    std::size_t sloping = 0;
    std::int32_t y = start->y;
    for (std::size_t i = 0; i < count; ++i) {
      const FixedPoint point = next(i);
      start[i + 1] = point;
      sloping += static_cast<std::size_t>(std::exchange(y, point.y) != point.y);
    }
    start[count + 1] = kPenUp;
    edge_count_ += sloping;
  }
  void grow(std::size_t more);
  void add_long_line(FixedPoint from, FixedPoint to, const PixelBox& rows);

  std::vector<FixedPoint> points_;  // only grows; the first `count_` are in use
  std::size_t count_ = 0;
  std::size_t run_start_ = 0;
  std::size_t edge_count_ = 0;
  Allowance* allowance_ = nullptr;
};

inline void EdgeList::add(FixedPoint from, FixedPoint to, const PixelBox& rows) {
  const int top = std::max(std::min(from.y, to.y), rows.top * kSubpixels);
  const int bottom = std::min(std::max(from.y, to.y), rows.bottom * kSubpixels);
  if (top >= bottom) return;
  if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > kLongestEdgePx * kSubpixels)
    return add_long_line(from, to, rows);

  make_room(3);
  if (count_ > run_start_ && points_[count_ - 2] == from) count_ -= 2;
  FixedPoint* out = &points_[std::exchange(count_, count_ + 3)];
  out[0] = from;
  out[1] = to;
  out[2] = kPenUp;
  ++edge_count_;
}

}  // namespace tendril::raster
