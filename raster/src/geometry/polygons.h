#pragma once

#include <tendril/raster/geometry.h>

#include <cstdint>
#include <span>

#include "raster/src/plain_vector.h"

namespace tendril::raster {

// Closed polygons, to be filled together by a winding rule.
struct Polygons {
  PlainVector<Point> points;
  PlainVector<std::uint32_t> ends;  // one past each polygon's last point

  std::span<const Point> polygon(std::size_t index) const {
    return {points.data() + (index == 0 ? 0 : ends[index - 1]), points.data() + ends[index]};
  }

  // Ends the polygon being added, or drops it if it has no area.
  void close() {
    const std::size_t start = ends.empty() ? 0 : ends.back();
    if (points.size() - start < 3) return points.end_at(points.data() + start);
    ends.push_back(static_cast<std::uint32_t>(points.size()));
  }

  void clear() {
    points.clear();
    ends.clear();
  }
};

}  // namespace tendril::raster
