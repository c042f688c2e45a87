#include "raster/src/prepare/shape.h"

namespace tendril::raster {
namespace {

bool is_upright_rectangle(const Polygons& polygons) {
  const std::vector<Point>& p = polygons.points;
  if (polygons.ends.size() != 1 || p.size() > 5 || p.size() < 4) return false;
  if (p.size() == 5 && p[4] != p[0]) return false;
  return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
         (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

PixelBox pixels_inside(const Bounds& bounds) {
  const FixedPoint low = onto_guard(bounds.low);
  const FixedPoint high = onto_guard(bounds.high);
  return {ceil_px(low.x), ceil_px(low.y), floor_px(high.x), floor_px(high.y)};
}

}  // namespace

Shape make_shape(const Polygons& polygons, FillRule rule, const PixelBox& window, EdgeList& edges) {
  Bounds bounds;
  for (const Point point : polygons.points) bounds.add(point);
  Shape shape{.box = overlap(pixels_touched(bounds), window), .rule = rule};
  if (shape.box.empty()) return {};
  if (is_upright_rectangle(polygons)) shape.solid = overlap(pixels_inside(bounds), window);
  if (shape.solid == shape.box) return shape;

  shape.edges.first = static_cast<std::uint32_t>(edges.size());
  const bool near = inside_guard(bounds.low) && inside_guard(bounds.high);
  for (std::size_t i = 0; i < polygons.ends.size(); ++i)
    edges.add(polygons.polygon(i), near, window);
  shape.edges.count = static_cast<std::uint32_t>(edges.size()) - shape.edges.first;
  return shape;
}

}  // namespace tendril::raster
