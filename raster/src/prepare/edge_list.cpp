#include "raster/src/prepare/edge_list.h"

#include <bit>
#include <cstdlib>
#include <utility>

#include "raster/src/geometry/line_cut.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

constexpr int kLongestEdge = kLongestEdgePx * kSubpixels;

int extent_of(FixedPoint from, FixedPoint to) {
  return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
}

}  // namespace

void EdgeList::grow(std::size_t more) {
  check_vertex_count(static_cast<double>(size()));
  if (allowance_ != nullptr && !allowance_->take((count_ / 2 + more) * sizeof(Edge))) {
    forgotten_ += std::exchange(count_, 0);
    if (more <= edges_.size()) return;
  }
  const std::size_t count = (count_ + more) * 3 / 2;
  edges_.resize(count);
  first_rows_.resize(count + EdgeRun::kSlack);
  end_rows_.resize(count + EdgeRun::kSlack);
}

// There must be room. Written without branches, since either direction is as likely.
inline void EdgeList::add_edge(FixedPoint from, FixedPoint to, const PixelBox& rows) {
  const int top_y = std::min(from.y, to.y);
  const int bottom_y = std::max(from.y, to.y);
  const int upwards = (to.y - from.y) >> 31;  // all ones or none
  const int run = ((to.x - from.x) ^ upwards) - upwards;
  const int top_x = from.x + ((to.x - from.x) & upwards);
  const auto rise = static_cast<float>(bottom_y - top_y);
  const float x_per_y = static_cast<float>(run) / static_cast<float>(std::max(bottom_y - top_y, 1));
  const float half_x_per_area = std::abs(x_per_y) * (0.5F / kFullArea);

  const int first_row = std::clamp(floor_px(top_y), rows.top, rows.bottom);
  const int end_row = std::clamp(ceil_px(bottom_y), rows.top, rows.bottom);
  const std::size_t index = count_;
  edges_[index] = {top_y,
                   floor_px(top_x),
                   static_cast<float>(top_x & (kSubpixels - 1)) / kSubpixels,
                   rise / kSubpixels,
                   x_per_y,
                   0.5F / (half_x_per_area + 1e-20F),
                   half_x_per_area,
                   std::bit_cast<float>(upwards & INT32_MIN)};
  first_rows_[index] = static_cast<std::int16_t>(first_row);
  end_rows_[index] = static_cast<std::int16_t>(end_row);
  count_ = index + (static_cast<int>(first_row < end_row) & static_cast<int>(top_y != bottom_y));
}

void EdgeList::add(std::span<const Point> polygon, bool near, const PixelBox& rows) {
  if (!near) {
    Point from = polygon.back();
    for (const Point to : polygon) add_far_line(std::exchange(from, to), to, rows);
    return;
  }
  constexpr std::size_t kLinesAtOnce = 16'384;
  Point start = polygon.back();
  for (; polygon.size() > kLinesAtOnce; polygon = polygon.subspan(kLinesAtOnce)) {
    add_near_lines(start, polygon.first(kLinesAtOnce), rows);
    start = polygon[kLinesAtOnce - 1];
  }
  add_near_lines(start, polygon, rows);
}

void EdgeList::add_near_lines(Point start, std::span<const Point> points, const PixelBox& rows) {
  make_room(points.size());
  FixedPoint from = to_fixed(start);
  for (const Point point : points) {
    const FixedPoint to = to_fixed(point);
    if (extent_of(from, to) <= kLongestEdge) {
      add_edge(from, to, rows);
    } else {
      add_long_line(from, to, rows);
      make_room(points.size());
    }
    from = to;
  }
}

// Both kinds of line are cut from the top, whichever way they were drawn.
void EdgeList::add_far_line(Point from, Point to, const PixelBox& rows) {
  const bool upwards = to.y < from.y;
  const CutLine line = cut_line(upwards ? to : from, upwards ? from : to,
                                {{-kGuardPx, -kGuardPx}, {kGuardPx, kGuardPx}});
  for (int i = 1; i < line.count; ++i) {
    const FixedPoint upper = onto_guard(line.points[i - 1]);
    const FixedPoint lower = onto_guard(line.points[i]);
    add_long_line(upwards ? lower : upper, upwards ? upper : lower, rows);
  }
}

void EdgeList::add_long_line(FixedPoint from, FixedPoint to, const PixelBox& rows) {
  const bool upwards = to.y < from.y;
  const FixedPoint top = upwards ? to : from;
  const FixedPoint bottom = upwards ? from : to;
  if (top.y == bottom.y || floor_px(top.y) >= rows.bottom || ceil_px(bottom.y) <= rows.top) return;
  const int pieces = (extent_of(from, to) + kLongestEdge - 1) / kLongestEdge;
  make_room(pieces);
  FixedPoint upper = top;
  for (std::int64_t i = 1; i <= pieces; ++i) {
    const FixedPoint lower{top.x + static_cast<int>((bottom.x - top.x) * i / pieces),
                           top.y + static_cast<int>((bottom.y - top.y) * i / pieces)};
    add_edge(upwards ? lower : upper, upwards ? upper : lower, rows);
    upper = lower;
  }
}

}  // namespace tendril::raster
