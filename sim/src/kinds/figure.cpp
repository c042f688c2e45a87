#include "sim/src/kinds/figure.h"

#include <algorithm>

#include "sim/src/geometry/convex_parts.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

// Settles the outline, before the surface looks at it.
Settings& with_outline(Settings& settings) {
  if (settings.choose({"radius", "path"}).empty()) settings.assume("radius", 24);
  return settings;
}

std::vector<Polygon> parts_of(const Settings& settings) {
  if (!settings.has("path")) return {};
  std::vector<Polygon> parts;
  try {
    parts = convex_parts(settings.path("path"), kMaxPolygonCorners);
  } catch (const InputError& error) {
    settings.fail("path", error.cause());
  }
  if (parts.empty()) {
    settings.fail("path",
                  "its outline is a line or a sliver; a body must be about 1 px thick or more");
  }
  return parts;
}

}  // namespace

Figure::Figure(Settings& settings, Workshop& workshop)
    : surface_(with_outline(settings), workshop),
      eye_(settings, workshop),
      parts_(parts_of(settings)) {
  workshop.reserve_parts(settings, parts_.size());
  if (settings.has("path")) path_bounds_ = bounds_of(settings.path("path"));
}

double Figure::distance_to(const Settings& now, Point local) const {
  if (parts_.empty()) return length(local) - now.number("radius");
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

void Figure::draw(const Frame& frame, const Transform& place, Point velocity) const {
  const Settings& now = frame.settings;
  const double radius = parts_.empty() ? now.number("radius") : 0;
  const Bounds bounds = parts_.empty() ? Bounds{{}, {}}.grown(radius) : path_bounds_;
  if (transformed(bounds.grown(Surface::margin_px(now)), place).touches(frame.visible)) {
    const Path circle = Path().circle({}, radius);
    frame.canvas.save();
    frame.canvas.transform(place);
    surface_.draw(frame.canvas, now, parts_.empty() ? circle : now.path("path"), bounds);
    frame.canvas.restore();
  }
  const Point size = bounds.high - bounds.low;
  eye_.draw(frame, place, std::min(size.x, size.y) / 2, place({}) + velocity / 4);
}

void Figure::draw_overlay(const Frame& frame, const Transform& place, Color color) const {
  Path outlines;
  if (parts_.empty()) outlines.circle({}, frame.settings.number("radius")).line_to({});
  for (const Polygon& part : parts_) {
    outlines.move_to(part.back());
    for (const Point corner : part) outlines.line_to(corner);
  }
  frame.canvas.transform(place);
  trace(frame.canvas, outlines, color);
}

}  // namespace tendril::sim
