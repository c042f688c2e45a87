// How far apart a point and a convex thing are at the end of a step. Where they would have crossed
// on the way, the gap is measured across the line that parted them before, so it is negative.

#pragma once

#include <optional>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

// One convex part of a body, in the body's coordinates.
struct Hull {
  std::vector<Point> corners;            // clockwise; just the centre of a circle
  double radius_px = 0;                  // of a circle
  std::optional<unsigned> hidden_sides;  // a bit for each side that lies against another part
  // A disc well inside a polygon. Unlike the corners it stays put however fast that spins.
  Point core;
  double core_radius_px = 0;

  // The corners and then, of a polygon, the core: all that a link is kept away from.
  std::size_t knobs() const { return corners.size() > 1 ? corners.size() + 1 : 1; }
  Point knob(std::size_t i) const { return i < corners.size() ? corners[i] : core; }
  double knob_radius_px(std::size_t i) const {
    return i < corners.size() ? radius_px : core_radius_px;
  }
};

struct Gap {
  double px = 0;
  Point normal;      // towards the point
  double share = 0;  // of the link, where it is nearest
};

// From one place to another, in a straight line.
struct Move {
  Point from;
  Point to;
};

// To the hull's corners and sides, leaving out its radius. A point inside has a negative gap to the
// nearest side that is not hidden.
Gap gap_to(const Hull& hull, Point point);
Gap gap_to(Point start, Point end, Point point);

// They are meant to stay `clearance_px` apart.
Gap swept_gap(const Hull& hull, const Move& point, double clearance_px);
Gap swept_gap(const Move& start, const Move& end, const Move& point, double clearance_px);

}  // namespace tendril::sim
