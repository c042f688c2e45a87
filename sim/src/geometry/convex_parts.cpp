// Clipper untangles the outline. A sweep from left to right then cuts it into trapezoids, which
// needs no special case for holes, and joins neighbours for as long as they stay convex.

#include "sim/src/geometry/convex_parts.h"

#include <algorithm>
#include <clipper.hpp>
#include <cmath>
#include <iterator>
#include <utility>

#include "sim/src/geometry/figure.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr double kGridStepsPerPx = 16;
constexpr double kPartFlatnessPx = 0.25;
constexpr double kWeldPx = 0.05;

struct Edge {
  Point left;
  Point right;
  double middle_y = 0;  // between the cuts in hand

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
  // Rings may touch. Parting them, as SimplifyPolygons does, takes time with the square of their
  // size.
  ClipperLib::Clipper clipper;
  clipper.AddPaths(paths, ClipperLib::ptSubject, true);
  clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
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

// Carries `part` on to these points if it stays convex and has few enough corners. `trial` is
// scratch memory.
bool extend(Part& part, Point top, Point bottom, std::size_t max_corners, Part& trial) {
  trial = part;
  if (!extend_side(trial.top, top, 1) || !extend_side(trial.bottom, bottom, -1)) return false;
  if (trial.top.size() + trial.bottom.size() > max_corners &&
      outline_of(trial).size() > max_corners)
    return false;
  std::swap(part, trial);
  return true;
}

std::vector<Part> sweep(const std::vector<Edge>& edges, std::size_t max_corners) {
  std::vector<double> cuts;
  for (const Edge& edge : edges) cuts.insert(cuts.end(), {edge.left.x, edge.right.x});
  sort_all(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

  std::vector<Part> done;
  std::vector<Part> open;
  std::vector<Edge> crossing;
  Part trial;
  auto next = edges.begin();
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    const double left = cuts[i];
    const double right = cuts[i + 1];
    for (; next != edges.end() && next->left.x <= left; ++next) crossing.push_back(*next);
    std::erase_if(crossing, [&](const Edge& edge) { return edge.right.x <= left; });
    for (Edge& edge : crossing) edge.middle_y = edge.at((left + right) / 2).y;
    // Most are in order from the last cut.
    for (auto edge = crossing.begin(); edge != crossing.end(); ++edge) {
      if (edge == crossing.begin() || edge[-1].middle_y <= edge->middle_y) continue;
      std::rotate(
          std::ranges::upper_bound(crossing.begin(), edge, edge->middle_y, {}, &Edge::middle_y),
          edge, edge + 1);
    }
    std::vector<Part> slabs;
    slabs.reserve(crossing.size() / 2);
    auto unused = open.begin();
    for (std::size_t k = 0; k + 1 < crossing.size(); k += 2) {
      const Point top = crossing[k].at(left);
      const Point bottom = crossing[k + 1].at(left);
      const Point next_top = crossing[k].at(right);
      const Point next_bottom = crossing[k + 1].at(right);
      const auto before = std::find_if(unused, open.end(), [&](const Part& part) {
        return part.top.back() == top && part.bottom.back() == bottom;
      });
      if (before == open.end() || top == bottom ||
          !extend(*before, next_top, next_bottom, max_corners, trial)) {
        slabs.push_back({{top, next_top}, {bottom, next_bottom}});
        continue;
      }
      std::move(std::exchange(unused, before + 1), before, std::back_inserter(done));
      slabs.push_back(std::move(*before));
    }
    std::move(unused, open.end(), std::back_inserter(done));
    open = std::move(slabs);
  }
  done.insert(done.end(), open.begin(), open.end());
  return done;
}

}  // namespace

std::vector<Polygon> convex_parts(const Path& path, std::size_t max_corners) {
  const std::vector<Polygon> polygons = flatten_path(path, kPartFlatnessPx);
  check_intricacy(polygons);
  std::vector<Polygon> parts;
  for (const Part& part : sweep(edges_of(untangled(polygons)), max_corners)) {
    Polygon corners = outline_of(part);
    if (corners.size() >= 3 && signed_area(corners) > 0.05) parts.push_back(std::move(corners));
  }
  return parts;
}

}  // namespace tendril::sim
