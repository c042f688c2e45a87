#include "sim/src/geometry/figure.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <array>
#include <clipper.hpp>
#include <cmath>
#include <limits>

#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxEdges = 10'000;
constexpr std::size_t kMaxCrossings = 2'000;

ClipperLib::Path on_grid(const Polygon& polygon) {
  ClipperLib::Path path;
  path.reserve(polygon.size());
  for (const Point point : polygon)
    path.emplace_back(std::llround(point.x / kFigureGridPx), std::llround(point.y / kFigureGridPx));
  return path;
}

Figure combined(ClipperLib::ClipType operation, const std::vector<Polygon>& subject,
                const std::vector<Polygon>& other, FillRule rule = FillRule::kNonZero) {
  ClipperLib::Clipper clipper;
  for (const Polygon& ring : subject) clipper.AddPath(on_grid(ring), ClipperLib::ptSubject, true);
  for (const Polygon& ring : other) clipper.AddPath(on_grid(ring), ClipperLib::ptClip, true);
  ClipperLib::Paths paths;
  clipper.Execute(operation, paths,
                  rule == FillRule::kNonZero ? ClipperLib::pftNonZero : ClipperLib::pftEvenOdd);
  Figure figure;
  for (const ClipperLib::Path& path : paths) {
    Polygon& ring = figure.emplace_back();
    ring.reserve(path.size());
    for (const ClipperLib::IntPoint& point : path)
      ring.push_back(Point{1.0 * point.X, 1.0 * point.Y} * kFigureGridPx);
  }
  return figure;
}

using Ends = std::array<Point, 2>;

bool straddles(const Ends& a, const Ends& b) {
  const Point along = a[1] - a[0];
  return cross(along, b[0] - a[0]) * cross(along, b[1] - a[0]) < 0;
}

}  // namespace

Figure filled(const std::vector<Polygon>& polygons, FillRule rule) {
  const Figure figure = combined(ClipperLib::ctUnion, polygons, {}, rule);
  // Where edges coincide, the even-odd rule can leave a lobe that runs the wrong way round.
  return rule == FillRule::kEvenOdd ? united(figure, {}) : figure;
}

Figure united(const std::vector<Polygon>& a, const std::vector<Polygon>& b) {
  return combined(ClipperLib::ctUnion, a, b);
}

Figure intersected(const std::vector<Polygon>& a, const std::vector<Polygon>& b) {
  return combined(ClipperLib::ctIntersection, a, b);
}

Figure subtracted(const std::vector<Polygon>& from, const std::vector<Polygon>& taken) {
  return combined(ClipperLib::ctDifference, from, taken);
}

std::size_t check_intricacy(const std::vector<Polygon>& polygons) {
  std::vector<Ends> edges;
  for_each_edge(polygons,
                [&](Point a, Point b) { edges.push_back(a.x < b.x ? Ends{a, b} : Ends{b, a}); });
  if (edges.size() > kMaxEdges) {
    throw InputError(
        fmt::format("its outline has {} edges, past the limit of {}; simplify it or split it up",
                    edges.size(), kMaxEdges));
  }
  sort_by(edges, [](const Ends& edge) { return edge[0].x; });
  std::size_t crossings = 0;
  std::size_t pairs = 0;
  for (auto a = edges.begin(); a != edges.end(); ++a) {
    for (auto b = a + 1; b != edges.end() && (*b)[0].x <= (*a)[1].x; ++b, ++pairs) {
      if (straddles(*a, *b) && straddles(*b, *a) && ++crossings > kMaxCrossings) {
        throw InputError(
            fmt::format("its outline crosses itself past the limit of {} times", kMaxCrossings));
      }
    }
  }
  return pairs;
}

Figure transformed(Figure figure, const Transform& transform) {
  const bool mirrors = transform.a * transform.d < transform.b * transform.c;
  for (Polygon& ring : figure) {
    for (Point& point : ring) point = transform(point);
    if (mirrors) std::reverse(ring.begin(), ring.end());
  }
  return figure;
}

void append_rings(Path& path, const Figure& figure) {
  for (const Polygon& ring : figure) {
    path.move_to(ring.front());
    for (std::size_t i = 1; i < ring.size(); ++i) path.line_to(ring[i]);
    path.close();
  }
}

Transform fitting(const Bounds& box, double side_px) {
  const double scale = side_px / longer_side(box);
  return Transform::scaling(scale, scale) * Transform::translation(-centre_of(box));
}

std::size_t edge_count(const Figure& figure) {
  std::size_t count = 0;
  for (const Polygon& ring : figure) count += ring.size();
  return count;
}

Bounds bounds_of(const Figure& figure) {
  Bounds bounds;
  for_each_edge(figure, [&](Point corner, Point) { bounds.add(corner); });
  return bounds;
}

double area_of(const Figure& figure) {
  double area = 0;
  for (const Polygon& ring : figure) area += signed_area(ring);
  return area;
}

double perimeter_of(const Figure& figure) {
  double sum = 0;
  for_each_edge(figure, [&](Point a, Point b) { sum += distance(a, b); });
  return sum;
}

Point centroid_of(const Figure& figure) {
  const Point origin = figure.front().front();
  Point moment;
  for_each_edge(figure, [&](Point a, Point b) {
    moment = moment + (a + b - origin * 2) * cross(a - origin, b - origin);
  });
  const double area = area_of(figure);
  return area > 0 ? origin + moment / (6 * area) : origin;
}

bool contains(std::span<const Polygon> figure, Point point) {
  int winding = 0;
  for_each_edge(figure, [&](Point a, Point b) { winding += winding_step(a, b, point); });
  return winding != 0;
}

double distance_from(const Figure& figure, Point point) {
  if (contains(figure, point)) return 0;
  double least = std::numeric_limits<double>::infinity();
  for_each_edge(figure, [&](Point a, Point b) {
    least = std::min(least, nearest_on(Ends{a, b}, point).distance);
  });
  return least;
}

}  // namespace tendril::sim
