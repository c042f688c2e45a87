// Boost's Voronoi diagram of the corners gives the Delaunay triangles, and flips then bring in the
// figure's own edges. Boost could take those edges as segments, but it may crash if two of them
// cross by a rounding error, whereas any points are safe. Only the diagram's topology is read, and
// the points are whole numbers, small enough for `turn` to be exact.

#include "sim/src/geometry/delaunay.h"

#include <algorithm>
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>
#include <cmath>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace tendril::sim {
namespace {

constexpr double kGridSteps = 0x1p24;
constexpr int kOutside = Triangulation::kOutside;

using PointPair = std::pair<int, int>;  // of two points

double turn(Point a, Point b, Point c) { return cross(b - a, c - a); }

// Whether `d` is inside the circle through the clockwise a, b and c, beyond any rounding error.
bool in_circle(Point a, Point b, Point c, Point d) {
  const auto term = [d](Point p, Point q, Point r) { return dot(p - d, p - d) * turn(d, q, r); };
  const double terms[] = {term(a, b, c), term(b, c, a), term(c, a, b)};
  return terms[0] + terms[1] + terms[2] >
         1e-12 * (std::abs(terms[0]) + std::abs(terms[1]) + std::abs(terms[2]));
}

// Boost's own, without the circles that touch segments, which are most of its code.
struct PointPredicates : boost::polygon::detail::voronoi_predicates<
                             boost::polygon::detail::voronoi_ctype_traits<int>> {
  template <typename Site, typename Circle>
  struct circle_formation_predicate {
    bool operator()(const Site& a, const Site& b, const Site& c, Circle& circle) {
      if (!existence.ppp(a, b, c)) return false;
      formation.ppp(a, b, c, circle);
      return true;
    }

    circle_existence_predicate<Site> existence;
    lazy_circle_formation_functor<Site, Circle> formation;
  };
};

// Triangles, as the third corner beside each directed edge.
class Flipper {
 public:
  explicit Flipper(const std::vector<Point>& points) : points_(points), fans_(points.size()) {
    boost::polygon::voronoi_builder<int, boost::polygon::detail::voronoi_ctype_traits<int>,
                                    PointPredicates>
        builder;
    for (const Point point : points)
      builder.insert_point(static_cast<int>(point.x), static_cast<int>(point.y));
    boost::polygon::voronoi_diagram<double> diagram;
    builder.construct(&diagram);
    // More than three points may share a circle.
    for (const auto& vertex : diagram.vertices()) {
      const auto site = [](const auto* edge) {
        return static_cast<int>(edge->cell()->source_index());
      };
      const auto* first = vertex.incident_edge();
      for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next())
        add(site(first), site(edge), site(edge->rot_next()));
    }
  }

  // Flips whatever lies across the way from `from` to `to`, then restores the empty circles.
  void force(int from, int to) {
    std::deque<PointPair> across = edges_across(from, to);
    fixed_.insert(std::minmax(from, to));
    std::vector<PointPair> made;
    for (std::size_t refusals = 0; refusals < across.size();) {
      const PointPair edge = across.front();
      across.pop_front();
      const std::optional<PointPair> flipped = flip(edge);
      refusals = flipped ? 0 : refusals + 1;
      if (flipped && !crosses(*flipped, {from, to})) {
        made.push_back(*flipped);
      } else {
        across.push_back(flipped.value_or(edge));
      }
      if (--flips_left_ < 0) return;
    }
    while (!made.empty() && --flips_left_ >= 0) {
      const auto [a, b] = made.back();
      made.pop_back();
      const int c = apex(a, b);
      const int d = apex(b, a);
      if (c < 0 || d < 0 || !in_circle(points_[a], points_[b], points_[c], points_[d])) continue;
      if (flip({a, b})) made.insert(made.end(), {{a, c}, {c, b}, {b, d}, {d, a}});
    }
  }

  std::vector<std::array<int, 3>> triangles() const {
    std::vector<std::array<int, 3>> all;
    for (int a = 0; a < std::ssize(fans_); ++a) {
      for (const auto& [b, c] : fans_[a]) {
        if (a < b && a < c) all.push_back({a, b, c});
      }
    }
    return all;
  }

 private:
  int apex(int a, int b) const {
    for (const auto& [second, third] : fans_[a]) {
      if (second == b) return third;
    }
    return kOutside;
  }

  void add(int a, int b, int c) {
    fans_[a].emplace_back(b, c);
    fans_[b].emplace_back(c, a);
    fans_[c].emplace_back(a, b);
  }

  void remove(int a, int b, int c) {
    std::erase(fans_[a], PointPair{b, c});
    std::erase(fans_[b], PointPair{c, a});
    std::erase(fans_[c], PointPair{a, b});
  }

  double side(PointPair line, int point) const {
    return turn(points_[line.first], points_[line.second], points_[point]);
  }

  bool crosses(PointPair a, PointPair b) const {
    return side(a, b.first) * side(a, b.second) < 0 && side(b, a.first) * side(b, a.second) < 0;
  }

  // The other diagonal, unless the edge is fixed or its two triangles make no convex shape.
  std::optional<PointPair> flip(PointPair edge) {
    const auto [a, b] = edge;
    const int c = apex(a, b);
    const int d = apex(b, a);
    if (c < 0 || d < 0 || fixed_.contains(std::minmax(a, b)) || !crosses(edge, {c, d}))
      return std::nullopt;
    remove(a, b, c);
    remove(b, a, d);
    add(c, a, d);
    add(d, b, c);
    return PointPair{c, d};
  }

  std::deque<PointPair> edges_across(int from, int to) const {
    const PointPair way{from, to};
    const auto first =
        std::ranges::find_if(fans_[from], [&](PointPair e) { return crosses(e, way); });
    std::deque<PointPair> across;
    if (first == fans_[from].end()) return across;
    for (PointPair edge = *first; across.size() < points_.size();) {
      across.push_back(edge);
      const int next = apex(edge.second, edge.first);
      if (next < 0 || side(way, next) == 0) break;
      (side(way, next) < 0 ? edge.first : edge.second) = next;
    }
    return across;
  }

  const std::vector<Point>& points_;
  std::vector<std::vector<PointPair>> fans_;  // for each point, the far sides of its triangles
  std::set<PointPair> fixed_;
  long flips_left_ = 2'000'000;  // far more than any outline that does not cross itself needs
};

// A figure's edges by the rows that they pass, to tell quickly whether a point is inside.
class Rows {
 public:
  explicit Rows(const Figure& on_grid) {
    for_each_edge(on_grid, [&](Point a, Point b) {
      for (int row = row_of(std::min(a.y, b.y)); row <= row_of(std::max(a.y, b.y)); ++row)
        rows_[row].emplace_back(a, b);
    });
  }

  bool contain(Point point) const {
    int winding = 0;
    for (const auto& [a, b] : rows_[row_of(point.y)]) winding += winding_step(a, b, point);
    return winding > 0;
  }

 private:
  static constexpr int kCount = 128;
  static int row_of(double y) {
    return std::clamp(static_cast<int>(y * (kCount / kGridSteps)), 0, kCount - 1);
  }

  std::array<std::vector<std::pair<Point, Point>>, kCount> rows_;
};

void join_sides(Triangulation& mesh) {
  std::vector<std::vector<PointPair>> leaving(mesh.points.size());  // to a point, in a triangle
  for (int t = 0; t < std::ssize(mesh.triangles); ++t) {
    const std::array<int, 3>& corners = mesh.triangles[t].corners;
    for (int i = 0; i < 3; ++i) leaving[corners[i]].emplace_back(corners[(i + 1) % 3], t);
  }
  for (auto& [corners, beyond] : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      for (const auto& [to, triangle] : leaving[corners[(i + 1) % 3]]) {
        if (to == corners[i]) beyond[i] = triangle;
      }
    }
  }
}

}  // namespace

Triangulation triangulate(const Figure& figure) {
  const Bounds bounds = bounds_of(figure);
  const double step = longer_side(bounds) / kGridSteps;
  if (!(step > 0)) return {};

  // A frame keeps the figure's points off the hull, where they would have no Voronoi vertices.
  constexpr double kLow = -kGridSteps;
  constexpr double kHigh = 2 * kGridSteps;
  Triangulation mesh{{{kLow, kLow}, {kHigh, kLow}, {kHigh, kHigh}, {kLow, kHigh}}};
  Figure on_grid = figure;
  std::map<std::pair<double, double>, int> numbers;
  std::vector<PointPair> edges;
  for (Polygon& ring : on_grid) {
    std::vector<int> corners;
    for (Point& point : ring) {
      point = (point - bounds.low) / step;
      point = {std::round(point.x), std::round(point.y)};
      const auto [entry, is_new] = numbers.emplace(std::pair(point.x, point.y), mesh.points.size());
      if (is_new) mesh.points.push_back(point);
      corners.push_back(entry->second);
    }
    for (std::size_t i = 0; i < corners.size(); ++i)
      edges.emplace_back(corners[i], corners[(i + 1) % corners.size()]);
  }

  Flipper flipper(mesh.points);
  for (const auto& [from, to] : edges) flipper.force(from, to);
  const Rows rows(on_grid);
  for (const std::array<int, 3>& corners : flipper.triangles()) {
    const auto [a, b, c] = corners;
    const std::vector<Point>& at = mesh.points;
    if (a >= 4 && turn(at[a], at[b], at[c]) > 0 && rows.contain((at[a] + at[b] + at[c]) / 3))
      mesh.triangles.push_back({corners});
  }
  join_sides(mesh);
  for (Point& point : mesh.points) point = bounds.low + point * step;
  return mesh;
}

}  // namespace tendril::sim
