#pragma once

#include <algorithm>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim::hydra {

// An edge lies along a cut if it stands back from it by less than this, twice what the blade takes.
inline constexpr double kTouchPx = 1.0 / 1024;

struct Segment {
  Point from;
  Point to;

  double length() const { return distance(from, to); }
  Point middle() const { return mix(from, to, 0.5); }
  Segment reversed() const { return {to, from}; }
  // These need a length.
  Point heading() const { return (to - from) / length(); }
  // A point as its distance along the segment and its distance to the `perpendicular` side.
  Point local(Point point) const {
    const Point way = heading();
    return {dot(way, point - from), cross(way, point - from)};
  }
  Segment part(double from_px, double to_px) const {
    return {from + heading() * from_px, from + heading() * to_px};
  }
  // Whether `edge` runs the same way along the same line, with its inside clear of the line.
  bool is_in_line_with(const Segment& edge) const {
    const Point a = local(edge.from);
    const Point b = local(edge.to);
    return std::min(a.y, b.y) > -kTouchPx / 4 && std::max(a.y, b.y) < kTouchPx && a.x < b.x;
  }
  // Whether, what is more, the edge's middle is on this segment.
  bool carries(const Segment& edge) const {
    const double along_px = local(edge.middle()).x;
    return along_px > 0 && along_px < length() && is_in_line_with(edge);
  }
};

}  // namespace tendril::sim::hydra
