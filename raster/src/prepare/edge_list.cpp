#include "raster/src/prepare/edge_list.h"

#include <cstdlib>
#include <utility>

#include "raster/src/limits.h"

namespace tendril::raster {

constinit const Bounds kGuard{{-kGuardPx, -kGuardPx}, {kGuardPx, kGuardPx}};

void EdgeList::grow(std::size_t more) {
  check_vertex_count(static_cast<double>(edge_count_));
  more += kEdgeRunSlack;
  if (allowance_ != nullptr && !allowance_->take((count_ / 2 + more) * sizeof(FixedPoint))) {
    count_ = run_start_ = 0;
    if (more <= points_.size()) return;
  }
  points_.resize((count_ + more) * 3 / 2);
}

void EdgeList::add(std::span<const Point> polygon, bool near, const PixelBox& rows) {
  if (near) {
    FixedPoint from = to_fixed(load(polygon.back()));
    for (const Point& point : polygon) {
      const FixedPoint to = to_fixed(load(point));
      add(std::exchange(from, to), to, rows);
    }
    return;
  }
  Point from = polygon.back();
  for (const Point to : polygon) {
    cut_to_guard(std::exchange(from, to), to, [&](FixedPoint a, FixedPoint b) { add(a, b, rows); });
  }
}

// It is split from its top, whichever way it was drawn.
void EdgeList::add_long_line(FixedPoint from, FixedPoint to, const PixelBox& rows) {
  constexpr int kLongest = kLongestEdgePx * kSubpixels;
  const bool upwards = to.y < from.y;
  const FixedPoint top = upwards ? to : from;
  const FixedPoint bottom = upwards ? from : to;
  const int extent = std::max(std::abs(bottom.x - top.x), bottom.y - top.y);
  const int pieces = (extent + kLongest - 1) / kLongest;
  for (int done = 1; done <= pieces; ++done) {
    const std::int64_t i = upwards ? pieces - done : done;
    const FixedPoint next{top.x + static_cast<int>((bottom.x - top.x) * i / pieces),
                          top.y + static_cast<int>((bottom.y - top.y) * i / pieces)};
    add(std::exchange(from, next), next, rows);
  }
}

}  // namespace tendril::raster
