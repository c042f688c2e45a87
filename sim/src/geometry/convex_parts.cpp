// Clipper untangles the outline. A sweep from left to right then cuts it into trapezoids, which
// needs no special case for holes, and joins neighbours for as long as they stay convex.

#include "sim/src/geometry/convex_parts.h"

#include <algorithm>
#include <clipper.hpp>
#include <cmath>
#include <utility>

#include "sim/src/geometry/figure.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr double kGridStepsPerPx = 16;
constexpr double kFlatnessPx = 0.25;
constexpr double kWeldPx = 0.05;

struct Edge {
  Point left;
  Point right;

  Point at(double x) const {
    return x == right.x ? right : Point{x, mix(left, right, (x - left.x) / (right.x - left.x)).y};
  }
};

// A convex polygon, as its top and its bottom from left to right.
struct Part {
  std::vector<Point> top;
  std::vector<Point> bottom;
};

std::vector<Edge> edges_of(const std::vector<Polygon>& polygons) {
  std::vector<Edge> edges;
  for (const Polygon& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Point a = polygon[i];
      const Point b = polygon[(i + 1) % polygon.size()];
      edges.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
    }
  }
  sort_by(edges, [](const Edge& edge) { return edge.left.x; });
  return edges;
}

std::vector<Polygon> untangled(const std::vector<Polygon>& polygons) {
  ClipperLib::Paths paths;
  for (const Polygon& polygon : polygons) {
    ClipperLib::Path& path = paths.emplace_back();
    for (const Point point : polygon) {
      path.emplace_back(std::llround(point.x * kGridStepsPerPx),
                        std::llround(point.y * kGridStepsPerPx));
    }
  }
  ClipperLib::SimplifyPolygons(paths, ClipperLib::pftNonZero);
  std::vector<Polygon> simple;
  for (const ClipperLib::Path& path : paths) {
    Polygon& polygon = simple.emplace_back();
    for (const ClipperLib::IntPoint& point : path) {
      polygon.push_back(Point{1.0 * point.X, 1.0 * point.Y} / kGridStepsPerPx);
    }
  }
  return simple;
}

// How far `b` stands out of the line from `a` to `c`; positive at a clockwise turn.
double bulge(Point a, Point b, Point c) { return cross(b - a, c - b) / (distance(a, c) + 1e-12); }

// Without the corners that hardly turn.
Polygon outline_of(const Part& part) {
  Polygon corners = part.top;
  corners.insert(corners.end(), part.bottom.rbegin(), part.bottom.rend());
  for (std::size_t i = 0; i < corners.size() && corners.size() >= 3;) {
    const std::size_t count = corners.size();
    if (bulge(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]) < kWeldPx) {
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
      i = 0;
    } else {
      ++i;
    }
  }
  return corners;
}

// `outward` is 1 for a top and -1 for a bottom.
bool extend_side(std::vector<Point>& side, Point to, double outward) {
  const double turn = outward * bulge(side[side.size() - 2], side.back(), to);
  if (std::abs(turn) < 1e-6) side.pop_back();
  side.push_back(to);
  return turn > -1e-6;
}

// Puts the `open` part that `slab` continues, if there is one, in front of it.
void join_to_left(Part& slab, std::vector<Part>& open, std::size_t max_corners) {
  const auto left = std::find_if(open.begin(), open.end(), [&](const Part& part) {
    return part.top.back() == slab.top.front() && part.bottom.back() == slab.bottom.front();
  });
  if (left == open.end() || slab.top.front() == slab.bottom.front()) return;
  Part joined = *left;
  if (extend_side(joined.top, slab.top.back(), 1) &&
      extend_side(joined.bottom, slab.bottom.back(), -1) &&
      outline_of(joined).size() <= max_corners) {
    slab = std::move(joined);
    open.erase(left);
  }
}

std::vector<Part> sweep(const std::vector<Edge>& edges, std::size_t max_corners) {
  std::vector<double> cuts;
  for (const Edge& edge : edges) cuts.insert(cuts.end(), {edge.left.x, edge.right.x});
  std::sort(cuts.begin(), cuts.end());
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

  std::vector<Part> done;
  std::vector<Part> open;
  std::vector<Edge> crossing;
  auto next = edges.begin();
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const double left = cuts[i];
    const double right = cuts[i + 1];
    for (; next != edges.end() && next->left.x <= left; ++next) crossing.push_back(*next);
    std::erase_if(crossing, [&](const Edge& edge) { return edge.right.x <= left; });
    sort_by(crossing, [&](const Edge& edge) { return edge.at((left + right) / 2).y; });
    std::vector<Part> slabs;
    for (std::size_t k = 0; k + 1 < crossing.size(); k += 2) {
      slabs.push_back({{crossing[k].at(left), crossing[k].at(right)},
                       {crossing[k + 1].at(left), crossing[k + 1].at(right)}});
      join_to_left(slabs.back(), open, max_corners);
    }
    done.insert(done.end(), open.begin(), open.end());
    open = std::move(slabs);
  }
  done.insert(done.end(), open.begin(), open.end());
  return done;
}

}  // namespace

std::vector<Polygon> convex_parts(const Path& path, std::size_t max_corners) {
  const std::vector<Polygon> polygons = flatten_path(path, kFlatnessPx);
  check_intricacy(polygons);
  std::vector<Polygon> parts;
  for (const Part& part : sweep(edges_of(untangled(polygons)), max_corners)) {
    Polygon corners = outline_of(part);
    if (corners.size() >= 3 && signed_area(corners) > 0.05) parts.push_back(std::move(corners));
  }
  return parts;
}

}  // namespace tendril::sim
