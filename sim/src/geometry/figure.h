// Parts of the plane, combined by Clipper.

#pragma once

#include <tendril/raster/paint.h>

#include <algorithm>
#include <span>
#include <vector>

#include "sim/src/geometry/polyline.h"

namespace tendril::sim {

// Rings that do not cross: outlines run clockwise on the screen and holes the other way, so the
// inside is always on an edge's `perpendicular` side.
using Figure = std::vector<Polygon>;

// Every result is rounded to this.
inline constexpr double kFigureGridPx = 0x1p-14;

// These take any polygons, filled by the non-zero rule unless they say otherwise.
Figure filled(const std::vector<Polygon>& polygons, FillRule rule = FillRule::kNonZero);
Figure united(const std::vector<Polygon>& a, const std::vector<Polygon>& b);
Figure intersected(const std::vector<Polygon>& a, const std::vector<Polygon>& b);
Figure subtracted(const std::vector<Polygon>& from, const std::vector<Polygon>& taken);

// Throws InputError, without a place, for polygons that would take too long to untangle. Returns
// the number of pairs of edges that it compared, as a measure of that time.
std::size_t check_intricacy(const std::vector<Polygon>& polygons);

Figure transformed(Figure figure, const Transform& transform);
void append_rings(Path& path, const Figure& figure);

// Calls visit(from, to).
template <typename Visit>
void for_each_edge(std::span<const Polygon> figure, const Visit& visit) {
  for (const Polygon& ring : figure) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      visit(ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]);
  }
}

// What the edge from `a` to `b` adds to the winding number at `point`.
inline int winding_step(Point a, Point b, Point point) {
  if ((a.y <= point.y) == (b.y <= point.y)) return 0;
  const double side = cross(b - a, point - a);
  return a.y < b.y ? static_cast<int>(side > 0) : -static_cast<int>(side < 0);
}

inline double longer_side(const Bounds& box) {
  return std::max(box.high.x - box.low.x, box.high.y - box.low.y);
}
inline Point centre_of(const Bounds& box) { return mix(box.low, box.high, 0.5); }

// Centres `box` on the origin and makes its longer side `side_px`.
Transform fitting(const Bounds& box, double side_px);

std::size_t edge_count(const Figure& figure);
Bounds bounds_of(const Figure& figure);
double area_of(const Figure& figure);
double perimeter_of(const Figure& figure);
Point centroid_of(const Figure& figure);
bool contains(std::span<const Polygon> figure, Point point);
// 0 inside it.
double distance_from(const Figure& figure, Point point);

}  // namespace tendril::sim
