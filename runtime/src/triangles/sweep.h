// Makes sense of polygons that may cross, touch or retrace themselves, by sweeping a line down
// them.

#pragma once

#include <span>
#include <vector>

#include "runtime/src/triangles/patch.h"

namespace tendril::runtime {

struct Segment {
  Point from;
  Point to;
};

// Which winding numbers are inside. Within a ring that runs clockwise on the screen it is 1.
enum class Inside { kNonZero, kOdd, kPositive };

using Ring = std::vector<Point>;

// The sweep rounds every point so.
Point snapped(Point point);

// `segments` are the edges of closed polygons, in any order. Both throw InputError for a shape that
// would take too long.

// Rings that do not cross: outlines run clockwise and holes the other way.
std::vector<Ring> boundary_of(std::span<const Segment> segments, Inside inside);
// Adds triangles that cover the inside once.
void triangulate(std::span<const Segment> segments, Inside inside, const Tint& tint, Patch& patch);

}  // namespace tendril::runtime
