#include "raster/src/prepare/shape.h"

#include <algorithm>

namespace tendril::raster {
namespace {

bool is_upright_rectangle(const Polygons& polygons) {
  const auto& p = polygons.points;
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

Range add_all(const Polygons& polygons, const Bounds& bounds, const PixelBox& window,
              EdgeList& edges) {
  const bool whole = fits_whole(bounds, window);
  for (std::size_t i = 0; i < polygons.ends.size(); ++i) {
    if (whole) {
      edges.add_whole(polygons.polygon(i));
    } else {
      edges.add(polygons.polygon(i), inside_guard(bounds.low) && inside_guard(bounds.high), window);
    }
  }
  return edges.end_run();
}

// With 128, a level edge is right to one level. Fewer keep a vast tangle to a few seconds.
std::uint8_t sample_lines_for(std::int64_t edge_rows) {
  return edge_rows < 250'000 ? 128 : edge_rows < 1'000'000 ? 64 : 32;
}

// With all but its edges.
void start(Shape& shape, const Polygons& polygons, const Bounds& bounds, const PixelBox& window) {
  const FixedPoint low = onto_guard(bounds.low);
  const FixedPoint high = onto_guard(bounds.high);
  shape = {};
  const PixelBox box = overlap(pixels_touched(low, high), window);
  if (box.empty()) return;
  shape.box = box;
  if (is_upright_rectangle(polygons)) shape.solid = overlap(pixels_inside(low, high), window);
}

}  // namespace

void make_simple_shape(const Polygons& polygons, const PixelBox& window, EdgeList& edges,
                       Shape& shape) {
  const Bounds bounds = bounds_of(polygons.points);
  start(shape, polygons, bounds, window);
  if (shape.solid != shape.box) shape.edges = add_all(polygons, bounds, window, edges);
}

void make_shape(const Polygons& polygons, FillRule rule, const PixelBox& window,
                Untangler& untangler, EdgeList& edges, Shape& shape) {
  const Bounds bounds = bounds_of(polygons.points);
  start(shape, polygons, bounds, window);
  if (shape.solid == shape.box) return;
  if (is_star_shaped(polygons, bounds) || is_upright_rectangle(polygons)) {
    shape.edges = add_all(polygons, bounds, window, edges);
  } else if (untangler.add_boundary(polygons, bounds, rule, window, edges)) {
    shape.edges = edges.end_run();
  } else {
    shape.edges = add_all(polygons, bounds, window, edges);
    shape.sample_lines = sample_lines_for(untangler.edge_rows());
    shape.rule = rule;
  }
}

}  // namespace tendril::raster
