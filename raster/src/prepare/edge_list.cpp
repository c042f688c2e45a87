#include "raster/src/prepare/edge_list.h"

#include <cstdlib>
#include <utility>

#include "raster/src/limits.h"

namespace tendril::raster {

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

void EdgeList::add(std::span<const Point> polygon, bool near, const PixelBox& rows) {
  if (near) {
    FixedPoint from = to_fixed(polygon.back());
    for (const Point point : polygon) {
      const FixedPoint to = to_fixed(point);
      add(std::exchange(from, to), to, rows);
    }
    return;
  }
  Point from = polygon.back();
  for (const Point to : polygon) {
    cut_to_guard(std::exchange(from, to), to, [&](FixedPoint a, FixedPoint b) { add(a, b, rows); });
  }
}

void EdgeList::add_long_line(FixedPoint top, FixedPoint bottom, bool upwards,
                             const PixelBox& rows) {
  const int extent = std::max(std::abs(bottom.x - top.x), bottom.y - top.y);
  const int pieces = (extent + kLongestEdge - 1) / kLongestEdge;
  FixedPoint upper = top;
  for (std::int64_t i = 1; i <= pieces; ++i) {
    const FixedPoint lower{top.x + static_cast<int>((bottom.x - top.x) * i / pieces),
                           top.y + static_cast<int>((bottom.y - top.y) * i / pieces)};
    add_downwards(std::exchange(upper, lower), lower, upwards, rows);
  }
}

}  // namespace tendril::raster
