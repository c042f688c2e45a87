#pragma once

#include <array>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

// A line's ends, in order, with the points between them where it crosses a side of a box or that
// side's extension. Each piece is then wholly inside the box or wholly outside.
struct CutLine {
  std::array<Point, 6> points;
  int count = 0;
};

// Stays accurate near the box however far away the ends are.
CutLine cut_line(Point from, Point to, const Bounds& box);

}  // namespace tendril::raster
