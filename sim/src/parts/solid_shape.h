#pragma once

#include <vector>

#include "sim/src/geometry/polyline.h"
#include "sim/src/parts/eye.h"
#include "sim/src/parts/paintwork.h"

namespace tendril::sim {

inline constexpr struct SolidKeys {
  Key<double> radius = Field("radius", "", "It is round. Without a path the default is 24.")
                           .in("px", 0.1, 1e5)
                           .usually(2, 200)
                           .affects_motion();
  Key<Path> path =
      Field("path", "", "Any outline, relative to its centre; it may have holes.").affects_motion();
} kSolid;

// The outline and the look of a solid thing: its `radius` or `path`, its paintwork and its eye.
class SolidShape {
 public:
  // A texture on a round one has the `round_fit` by default. Throws InputError.
  SolidShape(Settings& settings, BuildContext& build, Fit round_fit);

  // Gives a body this outline, at its size in the world. A `facing` of -1 mirrors it.
  void mould(Physics& physics, BodyId body, double facing) const;
  // Likewise for a circle, whose size may change. Each does nothing for the other sort.
  void mould_circle(Physics& physics, BodyId body, const Settings& now) const;
  double distance_to(const Settings& now, Point local) const;

  void draw(const DrawContext& context, const Transform& place, Point velocity) const;
  bool draws_once(const Settings& now) const {
    return paintwork_.draws_once(now) && !now.has(kHasEye);
  }
  Figure outline(const Settings& now, const Transform& place) const;
  void draw_overlay(const DrawContext& context, const Transform& place, Color color) const;

 private:
  Paintwork paintwork_;
  Eye eye_;
  double scale_;
  std::vector<Polygon> parts_;  // convex; a circle has none
  Bounds path_bounds_;
  Figure path_cover_;
};

}  // namespace tendril::sim
