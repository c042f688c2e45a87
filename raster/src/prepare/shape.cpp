#include "raster/src/prepare/shape.h"

#include <algorithm>

namespace tendril::raster {
namespace {

bool is_upright_rectangle(const Polygons& polygons) {
  const std::vector<Point>& p = polygons.points;
  if (polygons.ends.size() != 1 || p.size() > 5 || p.size() < 4) return false;
  if (p.size() == 5 && p[4] != p[0]) return false;
  return (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x) ||
         (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y);
}

// Whether it is one polygon that goes once round the middle of its bounds and never turns back.
bool is_star_shaped(const Polygons& polygons, const Bounds& bounds) {
  if (polygons.ends.size() != 1) return false;
  if (polygons.points.size() == 3) return true;
  const Point middle = (bounds.low + bounds.high) / 2;
  Point from = polygons.points.back() - middle;
  double least_turn = 0;
  double most_turn = 0;
  int half_turns = 0;
  for (const Point point : polygons.points) {
    const Point to = point - middle;
    const double turn = cross(from, to);
    least_turn = std::min(least_turn, turn);
    most_turn = std::max(most_turn, turn);
    if (least_turn * most_turn < 0 || (turn == 0 && dot(from, to) <= 0)) return false;
    half_turns += static_cast<int>((from.y > 0) != (to.y > 0));
    from = to;
  }
  return half_turns == 2;
}

Bounds bounds_of(const Polygons& polygons) {
  Bounds bounds;
  for (const Point point : polygons.points) bounds.add(point);
  return bounds;
}

Range add_all(const Polygons& polygons, const Bounds& bounds, const PixelBox& window,
              EdgeList& edges) {
  const auto first = static_cast<std::uint32_t>(edges.size());
  const bool near = inside_guard(bounds.low) && inside_guard(bounds.high);
  for (std::size_t i = 0; i < polygons.ends.size(); ++i)
    edges.add(polygons.polygon(i), near, window);
  return {first, static_cast<std::uint32_t>(edges.size()) - first};
}

// With 128, a level edge is right to one level. Fewer keep a vast tangle to a few seconds.
std::uint8_t sample_lines_for(std::int64_t edge_rows) {
  return edge_rows < 250'000 ? 128 : edge_rows < 1'000'000 ? 64 : 32;
}

PixelBox pixels_inside(const Bounds& bounds) {
  const FixedPoint low = onto_guard(bounds.low);
  const FixedPoint high = onto_guard(bounds.high);
  return {ceil_px(low.x), ceil_px(low.y), floor_px(high.x), floor_px(high.y)};
}

Shape simple_shape(const Polygons& polygons, const Bounds& bounds, const PixelBox& window,
                   EdgeList& edges) {
  Shape shape{.box = overlap(pixels_touched(bounds), window)};
  if (shape.box.empty()) return {};
  if (is_upright_rectangle(polygons)) shape.solid = overlap(pixels_inside(bounds), window);
  if (shape.solid != shape.box) shape.edges = add_all(polygons, bounds, window, edges);
  return shape;
}

}  // namespace

Shape make_simple_shape(const Polygons& polygons, const PixelBox& window, EdgeList& edges) {
  return simple_shape(polygons, bounds_of(polygons), window, edges);
}

Shape make_shape(const Polygons& polygons, FillRule rule, const PixelBox& window,
                 Untangler& untangler, EdgeList& edges) {
  const Bounds bounds = bounds_of(polygons);
  if (is_upright_rectangle(polygons) || is_star_shaped(polygons, bounds))
    return simple_shape(polygons, bounds, window, edges);
  Shape shape{.box = overlap(pixels_touched(bounds), window), .rule = rule};
  if (shape.box.empty()) return {};
  const auto first = static_cast<std::uint32_t>(edges.size());
  if (untangler.add_boundary(polygons, bounds, rule, window, edges)) {
    shape.edges = {first, static_cast<std::uint32_t>(edges.size()) - first};
  } else {
    shape.edges = add_all(polygons, bounds, window, edges);
    shape.sample_lines = sample_lines_for(untangler.edge_rows());
  }
  return shape;
}

}  // namespace tendril::raster
