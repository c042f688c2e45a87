#include "sim/src/looks/eye.h"

#include <algorithm>

#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

// In radii of the eye.
constexpr double kIris = 0.58;
constexpr double kPupil = 0.36;
constexpr double kFurthestGlance = 0.38;

}  // namespace

Field Eye::field(std::string_view help) {
  using enum FieldType;
  static const Table table(
      "an eye",
      {{
          Field("watch", kId, "",
                "The object that it looks at. By default a tentacle watches its tip, and a body "
                "looks where it is going."),
          Field("radius", kNumber, "", "By default 0.62 of what it sits in.")
              .in("px", 0, 1e4)
              .usually(0, 60),
          Field("at", kPoint, "[0, 0]", "From the root or the centre; +x is along a tentacle.")
              .in("px"),
          Field("color", kColor, "'#fff3d6'", "Of its white."),
          Field("iris", kColor, "'#f2600c'", "Of its iris."),
          Field("pupil", kColor, "'#0b0714'", "Of its pupil."),
          Field("open", kNumber, "1", "0 shuts it; animate this to blink.").in("", 0, 1),
      }});
  return Field("eye", kGroup, "", help).holding(table, "watch");
}

Eye::Eye(const Settings& settings, const Workshop& workshop) {
  const auto eye = settings.group("eye");
  if (eye && eye->has("watch")) watched_ = workshop.find(*eye, "watch");
}

void Eye::draw(const Frame& frame, const Transform& head, double head_radius_px,
               Point fallback) const {
  const auto eye = frame.settings.group("eye");
  if (!eye) return;
  const double radius = eye->has("radius") ? eye->number("radius") : 0.62 * head_radius_px;
  const double open = eye->number("open");
  const Point centre = head(eye->point("at"));
  if (radius <= 0 || open <= 0 || !Bounds{centre, centre}.grown(radius).touches(frame.visible))
    return;
  const Point sight = (watched_ ? frame.placement_of(*watched_)({}) : fallback) - centre;
  const Point glance = sight * (kFurthestGlance / std::max(length(sight), 3 * radius));

  // One circle serves for every part, so a vertex stream sends only transforms.
  static const Path disc = Path().circle({}, 1);
  Canvas& canvas = frame.canvas;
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
  const Color white = eye->color("color");
  const Color iris = eye->color("iris");
  dab({}, 1, shaded(white, tinted(white, rgb(0xd8b0b0)), 0.6));
  dab(glance, kIris, shaded(mix(iris, white, 0.3), lit(iris, 0.7), 0.6));
  dab(glance * 1.15, kPupil, eye->color("pupil"));
  dab(glance + Point{-0.2, -0.22}, 0.13, kWhite);
  canvas.restore();
}

}  // namespace tendril::sim
