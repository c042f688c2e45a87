#include "sim/src/parts/eye.h"

#include <algorithm>

#include "sim/src/geometry/colors.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {
namespace {

// In radii of the eye.
constexpr double kIris = 0.58;
constexpr double kPupil = 0.36;
constexpr double kFurthestGlance = 0.38;

}  // namespace

Eye::Eye(const Settings& settings, const BuildContext& build) {
  const auto eye = settings.get(kHasEye);
  if (eye && eye->has(kEye.watch)) watched_ = build.find(*eye, kEye.watch);
}

void Eye::draw(const DrawContext& context, const Transform& head, double head_radius_px,
               Point fallback) const {
  const auto eye = context.settings.get(kHasEye);
  if (!eye) return;
  const double radius = eye->has(kEye.radius) ? eye->get(kEye.radius) : 0.62 * head_radius_px;
  const double open = eye->get(kEye.open);
  const Point centre = head(eye->get(kEye.at));
  if (radius <= 0 || open <= 0 || !Bounds{centre, centre}.grown(radius).touches(context.visible))
    return;
  const Point sight = (watched_ ? context.placement_of(*watched_)({}) : fallback) - centre;
  const Point glance = sight * (kFurthestGlance / std::max(length(sight), 3 * radius));

  // One circle serves for every part, so a vertex stream sends only transforms.
  static const Path disc = Path().circle({}, 1);
  Canvas& canvas = context.canvas;
  const auto dab = [&](Point at, double size, const Paint& paint) {
    canvas.save();
    canvas.transform({size, 0, 0, size, at.x, at.y});
    canvas.fill(disc, paint);
    canvas.restore();
  };
  const auto shaded = [](Color inner, Color outer, double from) {
    return RadialGradient{{}, 0, {}, 1, {{from, inner}, {1, outer}}};
  };
  canvas.save();
  canvas.transform({radius, 0, 0, radius, centre.x, centre.y});
  if (open < 1) canvas.clip(Path().append(disc, Transform::scaling(1, open)));
  const Color white = eye->get(kEye.color);
  const Color iris = eye->get(kEye.iris);
  dab({}, 1, shaded(white, tinted(white, rgb(0xd8b0b0)), 0.6));
  dab(glance, kIris, shaded(mix(iris, white, 0.3), lit(iris, 0.7), 0.6));
  dab(glance * 1.15, kPupil, eye->get(kEye.pupil));
  dab(glance + Point{-0.2, -0.22}, 0.13, kWhite);
  canvas.restore();
}

}  // namespace tendril::sim
