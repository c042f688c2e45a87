#pragma once

#include <vector>

#include "sim/src/geometry/polyline.h"
#include "sim/src/looks/eye.h"
#include "sim/src/looks/surface.h"

namespace tendril::sim {

// The outline and the look of a body or a mover: its `radius` or `path`, its surface and its eye.
class Figure {
 public:
  // Throws InputError.
  Figure(Settings& settings, Workshop& workshop);

  // Convex, in its own coordinates. A circle has none.
  const std::vector<Polygon>& parts() const { return parts_; }
  double distance_to(const Settings& now, Point local) const;

  void draw(const Frame& frame, const Transform& place, Point velocity) const;
  bool draws_once(const Settings& now) const { return surface_.draws_once(now) && !now.has("eye"); }
  void draw_overlay(const Frame& frame, const Transform& place, Color color) const;

 private:
  Surface surface_;
  Eye eye_;
  std::vector<Polygon> parts_;
  Bounds path_bounds_;
};

}  // namespace tendril::sim
