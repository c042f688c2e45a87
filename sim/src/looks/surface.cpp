#include "sim/src/looks/surface.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/geometry/roughen.h"
#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {

const Fields& Surface::fields() {
  using enum FieldType;
  static const Table stroke(
      "a stroke",
      {{
          Field("color", kColor, "white", "Of the line."),
          Field("width", kNumber, "2", "Of the line.").in("px", 0, 1e4).usually(0, 40),
          Field("cap", kChoice, "round", "The ends of lines.").one_of({"butt", "round", "square"}),
          Field("join", kChoice, "round", "The corners.").one_of({"miter", "round", "bevel"}),
          Field("dashes", kNumbers, "", "Lengths on and off, in turn.").in("px", 0).usually(0, 60),
          Field("march", kNumber, "0", "The dashes' speed along the path.")
              .in("px/s")
              .usually(-200, 200),
      }});
  static const Table rim("a rim", {{
                                      Field("color", kColor, "'#f2600c'", "Of the light."),
                                      Field("offset", kPoint, "[0, 3]", "Towards the light.")
                                          .in("px", -1000, 1000)
                                          .usually(-10, 10),
                                  }});
  static const Fields fields{
      Field("color", kColor, "", "A plain fill. With no fill and no stroke it is `#f4d9a6`."),
      Field("gradient", kColors, "", "A fill of evenly spaced colours, from edge to edge."),
      Field("gradient_angle", kNumber, "90", "Which way the gradient runs; 90 is downwards.")
          .in("degrees")
          .usually(-180, 180),
      Field("radial", kBoolean, "false", "The gradient runs from the centre outwards."),
      Field("texture", kTexture, "", "A fill with an image."),
      Field("fit", kChoice, "",
            "Repeat the texture, or stretch it over the whole. A round body stretches it by "
            "default, and the rest repeat it.")
          .one_of({"tile", "stretch"}),
      Field("texture_scale", kNumber, "1", "Of a repeated texture.")
          .in("", 0.01, 100)
          .usually(0.1, 4),
      Field("stroke", kGroup, "", "A line along the outline.").holding(stroke, "color"),
      Field("rim", kGroup, "", "A lit edge: a copy of the outline, offset behind it.")
          .holding(rim, "color"),
      Field("rough", kNumber, "0", "Chips a closed `path` like rock, in its looks only.")
          .in("px", 0, 1000)
          .usually(0, 12)
          .constant(),
  };
  return fields;
}

Surface::Surface(Settings& settings, Workshop& workshop, Roughening roughening)
    : fill_(settings.choose({"color", "gradient", "texture"})) {
  if (fill_.empty() && !settings.has("stroke")) {
    fill_ = "color";
    settings.assume("color", rgb(0xf4d9a6));
  }
  const double rough_px = settings.number("rough");
  if (rough_px > 0 && roughening == Roughening::kOfPath) {
    if (!settings.has("path")) settings.fail("rough", R"("rough" needs a "path")");
    // No finer than it is worth drawing.
    const double amount_px = std::max(rough_px, 0.1);
    workshop.reserve_vertices(settings, rough_point_count(settings.path("path"), amount_px));
    rough_ = roughened(settings.path("path"), amount_px, seed_of(workshop.scene().settings));
  }
  if (fill_ == "texture") {
    texture_ = workshop.textures().get(settings, "texture");
    settings.assume("fit", settings.has("radius") && settings.has("mass") ? "stretch" : "tile");
  }
}

Paint Surface::paint(const Settings& now, const Bounds& bounds) const {
  if (fill_ == "color") return now.color("color");
  const Point centre = mix(bounds.low, bounds.high, 0.5);
  const Point half = bounds.high - centre;
  if (fill_ == "gradient") {
    std::vector<ColorStop> stops = even_stops(now.colors("gradient"));
    if (now.flag("radial")) {
      return RadialGradient{centre, 0, centre, std::max(half.x, half.y), std::move(stops)};
    }
    const Point way = direction(now.number("gradient_angle"));
    const Point reach = way * (std::abs(way.x) * half.x + std::abs(way.y) * half.y);
    return LinearGradient{centre - reach, centre + reach, std::move(stops)};
  }
  const double scale = now.number("texture_scale");
  return Pattern{*texture_, Repeat::kBoth, Transform::scaling(scale, scale)};
}

void Surface::draw(Canvas& canvas, const Settings& now, const Path& outline,
                   const Bounds& bounds) const {
  const Path& path = rough_.empty() ? outline : rough_;
  if (const auto rim = now.group("rim")) {
    canvas.save();
    canvas.translate(rim->point("offset"));
    canvas.fill(path, rim->color("color"));
    canvas.restore();
  }
  if (texture_ && now.text("fit") == "stretch") {
    canvas.save();
    canvas.clip(path);
    canvas.draw_image(*texture_, rect_of(bounds));
    canvas.restore();
  } else if (!fill_.empty()) {
    canvas.fill(path, paint(now, bounds));
  }
  const auto line = now.group("stroke");
  if (!line || line->number("width") <= 0) return;
  Stroke stroke{line->number("width"), static_cast<LineCap>(line->integer("cap")),
                static_cast<LineJoin>(line->integer("join"))};
  if (line->has("dashes")) {
    stroke.dashes = line->numbers("dashes");
    double period_px = 0;
    for (const double dash : stroke.dashes) period_px += 2 * dash;
    if (period_px > 0) stroke.dash_offset = wrapped(-line->travel("march"), period_px);
  }
  canvas.stroke(path, line->color("color"), stroke);
}

double Surface::margin_px(const Settings& now) {
  const auto line = now.group("stroke");
  const auto rim = now.group("rim");
  return 1 + 4 * now.number("rough") + (rim ? length(rim->point("offset")) : 0) +
         (line ? line->number("width") * Stroke().miter_limit / 2 : 0);
}

}  // namespace tendril::sim
