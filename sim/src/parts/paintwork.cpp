#include "sim/src/parts/paintwork.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "raster/src/geometry/outline.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/geometry/roughen.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {

namespace {

// A kind may leave that key out.
Group stroke_of(const Settings& now) {
  return now.offers(kPaintwork.stroke) ? now.get(kPaintwork.stroke) : std::nullopt;
}

std::optional<Stroke> pen_of(const Settings& now) {
  const Group line = stroke_of(now);
  if (!line || line->get(kStroke.width) <= 0) return std::nullopt;
  Stroke stroke{line->get(kStroke.width), line->get(kStroke.cap), line->get(kStroke.join)};
  if (line->has(kStroke.dashes)) {
    stroke.dashes = line->get(kStroke.dashes);
    double period_px = 0;
    for (const double dash : stroke.dashes) period_px += 2 * dash;
    if (period_px > 0) stroke.dash_offset = wrapped(-line->travel(kStroke.march), period_px);
  }
  return stroke;
}

// To be filled by the non-zero rule.
std::vector<Polygon> stroked(const Path& path, const Stroke& pen) {
  std::vector<double> dashes;
  // An odd number of lengths swaps on and off each time through.
  for (int i = 0; i < 2 && std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0) > 0; ++i)
    dashes.insert(dashes.end(), pen.dashes.begin(), pen.dashes.end());
  raster::Outliner outliner;
  const raster::Polygons& found =
      outliner.stroke({path.verbs(), path.points()},
                      {pen.width, pen.cap, pen.join, pen.miter_limit, dashes, pen.dash_offset}, {},
                      bounds_of(path.points()).grown(1));
  std::vector<Polygon> polygons;
  polygons.reserve(found.ends.size());
  for (std::size_t i = 0; i < found.ends.size(); ++i)
    polygons.emplace_back(found.polygon(i).begin(), found.polygon(i).end());
  return polygons;
}

}  // namespace

Paintwork::Paintwork(Settings& settings, BuildContext& build, const PaintedOutline& outline) {
  if (settings.choose({kPaintwork.color, kPaintwork.gradient, kPaintwork.texture}) == nullptr) {
    is_filled_ = !settings.offers(kPaintwork.stroke);
    if (is_filled_) settings.assume(kPaintwork.color, rgb(0xf4d9a6));
  }
  const double rough_px = settings.get(kPaintwork.rough);
  if (rough_px > 0 && !outline.chips_itself) {
    if (outline.path == nullptr) settings.fail(kPaintwork.rough, R"("rough" needs a "path")");
    // No finer than it is worth drawing.
    const double amount_px = std::max(rough_px, 0.1);
    build.reserve_vertices(settings, rough_point_count(*outline.path, amount_px));
    rough_ = roughened(*outline.path, amount_px, build.entry().seed);
  }
  if (settings.has(kPaintwork.texture)) {
    texture_ = build.textures().get(settings, kPaintwork.texture);
    settings.assume(kPaintwork.fit, outline.fit);
  }
  if (const Group line = stroke_of(settings); line && line->has(kStroke.dashes)) {
    const Numbers dashes = line->get(kStroke.dashes);
    // An odd number of lengths swaps on and off each time through.
    const double times = dashes.size() % 2 == 0 ? 1 : 2;
    build.loop().fit_speed(settings, kPaintwork.stroke, kStroke.march,
                           times * std::accumulate(dashes.begin(), dashes.end(), 0.0));
  }
}

Paint Paintwork::paint(const Settings& now, const Bounds& bounds) const {
  if (now.has(kPaintwork.color)) return now.get(kPaintwork.color);
  const Point centre = mix(bounds.low, bounds.high, 0.5);
  const Point half = bounds.high - centre;
  if (now.has(kPaintwork.gradient)) {
    std::vector<ColorStop> stops = now.get(kPaintwork.gradient).stops();
    if (now.get(kPaintwork.radial)) {
      return RadialGradient{centre, 0, centre, std::max(half.x, half.y), std::move(stops)};
    }
    const Point way = direction(now.get(kPaintwork.gradient_angle));
    const Point reach = way * (std::abs(way.x) * half.x + std::abs(way.y) * half.y);
    return LinearGradient{centre - reach, centre + reach, std::move(stops)};
  }
  const double scale = now.get(kPaintwork.texture_scale);
  return Pattern{*texture_, Repeat::kBoth, Transform::scaling(scale, scale)};
}

void Paintwork::draw(Canvas& canvas, const Settings& now, const Path& outline,
                     const Bounds& bounds) const {
  const Path& path = rough_.empty() ? outline : rough_;
  if (const auto rim = now.get(kPaintwork.rim)) {
    canvas.save();
    canvas.translate(rim->get(kRim.offset));
    canvas.fill(path, rim->get(kRim.color));
    canvas.restore();
  }
  if (texture_ && now.get(kPaintwork.fit) == Fit::kStretch) {
    canvas.save();
    canvas.clip(path);
    canvas.draw_image(*texture_, rect_of(bounds));
    canvas.restore();
  } else if (is_filled_) {
    canvas.fill(path, paint(now, bounds));
  }
  if (const std::optional<Stroke> pen = pen_of(now))
    canvas.stroke(path, stroke_of(now)->get(kStroke.color), *pen);
}

Figure Paintwork::cover(const Settings& settings, const Path& outline) const {
  if (!settings.get(kCasts)) return {};
  const Path& path = rough_.empty() ? outline : rough_;
  const std::vector<Polygon> inside = is_filled_ ? flatten_path(path, 0.2) : std::vector<Polygon>();
  const std::optional<Stroke> pen = pen_of(settings);
  try {
    const std::vector<Polygon> lines = pen ? stroked(path, *pen) : std::vector<Polygon>();
    check_intricacy(inside);
    check_intricacy(lines);
    return united(inside, lines);
  } catch (const InputError& error) {
    settings.fail(kCasts, error.cause());
  }
}

bool Paintwork::cover_changes(const Settings& settings) {
  const Group line = stroke_of(settings);
  return line && (line->any_animated(kStroke.width, kStroke.dashes, kStroke.march) ||
                  line->get(kStroke.march) != 0);
}

double Paintwork::margin_px(const Settings& now) {
  const auto line = stroke_of(now);
  const auto rim = now.get(kPaintwork.rim);
  return 1 + 4 * now.get(kPaintwork.rough) + (rim ? length(rim->get(kRim.offset)) : 0) +
         (line ? line->get(kStroke.width) * Stroke().miter_limit / 2 : 0);
}

}  // namespace tendril::sim
