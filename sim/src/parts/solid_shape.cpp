#include "sim/src/parts/solid_shape.h"

#include <algorithm>

#include "sim/src/geometry/convex_parts.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

PaintedOutline settle_outline(Settings& settings, Fit round_fit) {
  if (settings.choose({kSolid.radius, kSolid.path}) == nullptr) settings.assume(kSolid.radius, 24);
  return settings.has(kSolid.path) ? PaintedOutline{&settings.get(kSolid.path)}
                                   : PaintedOutline{.fit = round_fit};
}

// They are found at its size in the world, as only there can one tell what is too thin.
std::vector<Polygon> parts_of(const Settings& settings, double scale) {
  if (!settings.has(kSolid.path)) {
    const double radius_px = settings.get(kSolid.radius) * scale;
    if (radius_px >= kSolid.radius.min && radius_px <= kSolid.radius.max) return {};
    settings.fail(kSolid.radius, "at its group's scale, its radius is not from 0.1 to 100000 px");
  }
  std::vector<Polygon> parts;
  try {
    parts = convex_parts(Path().append(settings.get(kSolid.path), Transform::scaling(scale, scale)),
                         kMaxPolygonCorners);
  } catch (const InputError& error) {
    settings.fail(kSolid.path, error.cause());
  }
  if (parts.empty()) {
    settings.fail(kSolid.path,
                  "its outline is a line or a sliver; a body must be about 1 px thick or more");
  }
  for (Polygon& part : parts) {
    for (Point& corner : part) corner = corner / scale;
  }
  return parts;
}

}  // namespace

SolidShape::SolidShape(Settings& settings, BuildContext& build, Fit round_fit)
    : paintwork_(settings, build, settle_outline(settings, round_fit)),
      eye_(settings, build),
      scale_(build.entry().space.scale()),
      parts_(parts_of(settings, scale_)) {
  build.reserve_parts(settings, parts_.size(), kSolid.path);
  if (!settings.has(kSolid.path)) return;
  path_bounds_ = bounds_of(settings.get(kSolid.path));
  path_cover_ = paintwork_.cover(settings, settings.get(kSolid.path));
}

void SolidShape::mould(Physics& physics, BodyId body, double facing) const {
  for (Polygon part : parts_) {
    for (Point& corner : part) corner = Point{corner.x * facing, corner.y} * scale_;
    if (facing < 0) std::ranges::reverse(part);
    physics.add_polygon(body, part);
  }
}

void SolidShape::mould_circle(Physics& physics, BodyId body, const Settings& now) const {
  if (!parts_.empty()) return;
  physics.set_circle(
      body, std::clamp(now.get(kSolid.radius) * scale_, kSolid.radius.min, kSolid.radius.max));
}

double SolidShape::distance_to(const Settings& now, Point local) const {
  if (parts_.empty()) return length(local) - now.get(kSolid.radius);
  double least = kFarPx;
  for (Polygon outline : parts_) {
    outline.push_back(outline.front());
    const auto outside = std::adjacent_find(outline.begin(), outline.end(), [&](Point a, Point b) {
      return cross(b - a, local - a) < 0;
    });
    least = std::min(least, outside == outline.end() ? 0 : nearest_on(outline, local).distance);
  }
  return least;
}

void SolidShape::draw(const DrawContext& context, const Transform& place, Point velocity) const {
  const Settings& now = context.settings;
  const double radius = parts_.empty() ? now.get(kSolid.radius) : 0;
  const Bounds bounds = parts_.empty() ? Bounds{{}, {}}.grown(radius) : path_bounds_;
  if (transformed(bounds.grown(Paintwork::margin_px(now)), place).touches(context.visible)) {
    const Path circle = Path().circle({}, radius);
    context.canvas.save();
    context.canvas.transform(place);
    paintwork_.draw(context.canvas, now, parts_.empty() ? circle : now.get(kSolid.path), bounds);
    context.canvas.restore();
  }
  const Point size = bounds.high - bounds.low;
  eye_.draw(context, place, std::min(size.x, size.y) / 2, place({}) + velocity / 4);
}

Figure SolidShape::outline(const Settings& now, const Transform& place) const {
  if (parts_.empty())
    return transformed(paintwork_.cover(now, Path().circle({}, now.get(kSolid.radius))), place);
  if (!Paintwork::cover_changes(now)) return transformed(path_cover_, place);
  return transformed(paintwork_.cover(now, now.get(kSolid.path)), place);
}

void SolidShape::draw_overlay(const DrawContext& context, const Transform& place,
                              Color color) const {
  Path outlines;
  if (parts_.empty()) outlines.circle({}, context.settings.get(kSolid.radius)).line_to({});
  for (const Polygon& part : parts_) {
    outlines.move_to(part.back());
    for (const Point corner : part) outlines.line_to(corner);
  }
  context.canvas.transform(place);
  trace(context.canvas, outlines, color);
}

}  // namespace tendril::sim
