#include "sim/src/kinds/hydra/silhouette.h"

#include <tendril/error.h>

#include <cmath>

#include "sim/src/geometry/islands.h"
#include "sim/src/kinds/hydra/cut.h"

namespace tendril::sim::hydra {
namespace {

// A low disc, near the middle, and stout rather than at the tip of a serif.
Disc foot_of(const Figure& figure) {
  const Point centre = centroid_of(figure);
  const auto merit = [&](const Disc& disc) {
    return disc.centre.y + 1.5 * disc.radius - 0.25 * std::abs(disc.centre.x - centre.x);
  };
  const Skeleton::Axis axis = Skeleton(figure).axis();
  // What has no limbs is nearly round.
  if (axis.bones.empty()) return {centre, area_of(figure) / perimeter_of(figure)};
  Disc best = axis.bones.front().from;
  for (const Skeleton::Bone& bone : axis.bones) {
    if (merit(bone.to) > merit(best) && contains(figure, bone.to.centre)) best = bone.to;
  }
  return best;
}

}  // namespace

Silhouette standing(const Figure& figure) {
  if (figure.empty()) throw InputError("it encloses no area");
  Silhouette shape{filled(transformed(figure, fitting(bounds_of(figure), Silhouette::kSidePx)))};
  const std::vector<Figure> islands = islands_of(shape.figure);
  if (islands.empty() || is_sliver(islands.front())) throw InputError("it is too thin to see");
  shape.sprout = islands.front();
  shape.foot = foot_of(shape.sprout);
  return shape;
}

}  // namespace tendril::sim::hydra
