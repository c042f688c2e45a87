#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/src/geometry/line_cut.h"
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

  bool operator==(const FixedPoint&) const = default;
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

// Calls add(from, to) for each piece of a line that may leave the guard box, in order. It is cut
// from its top, whichever way it was drawn.
template <typename Add>
void cut_to_guard(Point from, Point to, const Add& add) {
  const bool upwards = to.y < from.y;
  CutLine line = cut_line(upwards ? to : from, upwards ? from : to,
                          {{-kGuardPx, -kGuardPx}, {kGuardPx, kGuardPx}});
  if (upwards) std::reverse(line.points.begin(), line.points.begin() + line.count);
  for (int i = 1; i < line.count; ++i)
    add(onto_guard(line.points[i - 1]), onto_guard(line.points[i]));
}

// The edges of polygons, snapped to subpixels.
class EdgeList {
 public:
  // No line is split into more.
  static constexpr int kMostEdgesPerLine = 1024;

  // Keeps only the edges with some height in `rows`. `near` promises that all is inside the guard.
  void add(std::span<const Point> polygon, bool near, const PixelBox& rows);
  // Without branches, since either direction is as likely.
  void add(FixedPoint from, FixedPoint to, const PixelBox& rows) {
    const int upwards = (to.y - from.y) >> 31;  // all ones or none
    const int shift = (to.x - from.x) & upwards;
    add_downwards({from.x + shift, std::min(from.y, to.y)}, {to.x - shift, std::max(from.y, to.y)},
                  upwards != 0, rows);
  }
  // For a line that counts as drawn from its bottom if `upwards`.
  void add_downwards(FixedPoint top, FixedPoint bottom, bool upwards, const PixelBox& rows);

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
  static constexpr int kLongestEdge = kLongestEdgePx * kSubpixels;

  void grow(std::size_t more);
  void add_long_line(FixedPoint top, FixedPoint bottom, bool upwards, const PixelBox& rows);

  // These only grow; the first `count_` are in use.
  std::vector<Edge> edges_;
  std::vector<std::int16_t> first_rows_;
  std::vector<std::int16_t> end_rows_;
  std::size_t count_ = 0;
  std::size_t forgotten_ = 0;
  Allowance* allowance_ = nullptr;
};

[[gnu::always_inline]] inline void EdgeList::add_downwards(FixedPoint top, FixedPoint bottom,
                                                           bool upwards, const PixelBox& rows) {
  const int run = bottom.x - top.x;
  const int rise = bottom.y - top.y;
  const int first_row = std::max(floor_px(top.y), rows.top);
  const int end_row = std::min(ceil_px(bottom.y), rows.bottom);
  if (rise == 0 || first_row >= end_row) return;
  if (std::max(std::abs(run), rise) > kLongestEdge)
    return add_long_line(top, bottom, upwards, rows);

  make_room(1);
  const float x_per_y = static_cast<float>(run) / static_cast<float>(rise);
  const float half_x_per_area = std::abs(x_per_y) * (0.5F / kFullArea);
  const std::size_t index = count_++;
  edges_[index] = {top.y,
                   floor_px(top.x),
                   static_cast<float>(top.x & (kSubpixels - 1)) / kSubpixels,
                   static_cast<float>(rise) / kSubpixels,
                   x_per_y,
                   0.5F / (half_x_per_area + 1e-20F),
                   half_x_per_area,
                   std::bit_cast<float>(static_cast<std::uint32_t>(upwards) << 31)};
  first_rows_[index] = static_cast<std::int16_t>(first_row);
  end_rows_[index] = static_cast<std::int16_t>(end_row);
}

}  // namespace tendril::raster
