#pragma once

#include <tendril/raster/geometry.h>

#include <vector>

namespace tendril::raster {

// Not push_back: copying a point that was just stored in two halves stalls the processor.
[[gnu::always_inline]] inline void append_point(std::vector<Point>& points, double x, double y) {
  Point& added = points.emplace_back();
  added.x = x;
  added.y = y;
}

}  // namespace tendril::raster
