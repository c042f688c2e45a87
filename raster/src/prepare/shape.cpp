#include "raster/src/prepare/shape.h"

#include "raster/src/geometry/line_cut.h"

namespace tendril::raster {
namespace {

// Flattening what is outside onto the box's sides changes no winding number inside.
FixedPoint onto_guard(Point px) {
  return to_fixed({std::clamp(px.x, -kGuardPx, kGuardPx), std::clamp(px.y, -kGuardPx, kGuardPx)});
}

int floor_px(std::int32_t fixed) { return fixed >> kSubpixelBits; }
int ceil_px(std::int32_t fixed) { return (fixed + kSubpixels - 1) >> kSubpixelBits; }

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

PixelBox pixels_touched(const Bounds& bounds) {
  const FixedPoint low = onto_guard(bounds.low);
  const FixedPoint high = onto_guard(bounds.high);
  return {floor_px(low.x), floor_px(low.y), ceil_px(high.x), ceil_px(high.y)};
}

Edge* edges_of_line(Point from, Point to, Edge* out) {
  if (inside_guard(from) && inside_guard(to)) {
    *out = {to_fixed(from), to_fixed(to)};
    return out + 1;
  }
  const bool upwards = to.y < from.y;
  const CutLine line = cut_line(upwards ? to : from, upwards ? from : to,
                                {{-kGuardPx, -kGuardPx}, {kGuardPx, kGuardPx}});
  for (int i = 1; i < line.count; ++i) {
    const FixedPoint upper = onto_guard(line.points[i - 1]);
    const FixedPoint lower = onto_guard(line.points[i]);
    *out++ = upwards ? Edge(lower, upper) : Edge(upper, lower);
  }
  return out;
}

void ShapeStore::clear() {
  edges_.clear();
  blocks_.clear();
}

Shape ShapeStore::add(const Polygons& polygons, FillRule rule, const PixelBox& window) {
  Bounds bounds;
  for (const Point point : polygons.points) bounds.add(point);
  Shape shape{.box = overlap(pixels_touched(bounds), window), .rule = rule};
  if (shape.box.empty()) return {};
  if (is_upright_rectangle(polygons)) shape.solid = overlap(pixels_inside(bounds), window);
  if (shape.is_box()) return shape;

  shape.first_edge = static_cast<std::uint32_t>(edges_.size());
  const bool near = inside_guard(bounds.low) && inside_guard(bounds.high);
  for (std::size_t i = 0; i < polygons.ends.size(); ++i) {
    add_edges(polygons.polygon(i), near, window);
  }
  shape.edge_count = static_cast<std::uint32_t>(edges_.size()) - shape.first_edge;

  shape.first_block = static_cast<std::uint32_t>(blocks_.size());
  for (std::size_t first = shape.first_edge; first < edges_.size(); first += EdgeBlock::kEdges) {
    EdgeBlock block{edges_[first].top.y, edges_[first].bottom.y};
    for (std::size_t i = first; i < std::min(first + EdgeBlock::kEdges, edges_.size()); ++i) {
      block = {std::min(block.top, edges_[i].top.y), std::max(block.bottom, edges_[i].bottom.y)};
    }
    blocks_.push_back(block);
  }
  return shape;
}

void ShapeStore::add_edges(std::span<const Point> polygon, bool near, const PixelBox& window) {
  const std::int32_t top = window.top * kSubpixels;
  const std::int32_t bottom = window.bottom * kSubpixels;
  const auto keep = [&](const Edge& edge) {
    if (std::max(edge.top.y, top) < std::min(edge.bottom.y, bottom)) edges_.push_back(edge);
  };
  if (near) {
    FixedPoint from = to_fixed(polygon.back());
    for (const Point point : polygon) {
      const FixedPoint to = to_fixed(point);
      keep({from, to});
      from = to;
    }
    return;
  }
  Point from = polygon.back();
  for (const Point to : polygon) {
    Edge pieces[kMaxEdgesPerLine];
    std::for_each(pieces, edges_of_line(from, to, pieces), keep);
    from = to;
  }
}

}  // namespace tendril::raster
