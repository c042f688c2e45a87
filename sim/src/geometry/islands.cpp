// Clipper gets the area right, but not always the rings: where corners and edges coincide, it may
// join two parts through a point or a bridge of no width, or leave one part as two. So the rings
// are taken apart into edges, what touches is made to share corners, and they are linked up again.

#include "sim/src/geometry/islands.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr double kSameCornerPx = 2 * kFigureGridPx;

using Link = std::pair<std::size_t, std::size_t>;  // from one corner to another

// A figure's corners from left to right, with those that all but coincide as one.
class Corners {
 public:
  explicit Corners(const Figure& figure) {
    std::vector<std::pair<double, double>> all;
    for_each_edge(figure, [&](Point corner, Point) { all.emplace_back(corner.x, corner.y); });
    sort_all(all);
    for (const auto& [x, y] : all) {
      if (find({x, y}) == points_.size()) points_.push_back({x, y});
    }
  }

  Point operator[](std::size_t index) const { return points_[index]; }

  // Adds an edge, in pieces between the corners that lie on it.
  void add_links(Point from, Point to, std::vector<Link>& links) const {
    std::size_t last = find(from);
    const std::size_t end = find(to);
    if (last == end) return;
    const Point start = points_[last];
    const Point along = points_[end] - start;
    const double tolerance = kSameCornerPx * length(along);
    std::vector<std::pair<double, std::size_t>> stops;
    for (std::size_t i = first_near(std::min(from.x, to.x));
         i < points_.size() && points_[i].x <= std::max(from.x, to.x) + 2 * kSameCornerPx; ++i) {
      if (std::abs(cross(along, points_[i] - start)) > tolerance) continue;
      const double gone = dot(along, points_[i] - start);
      if (gone > 0 && gone < dot(along, along)) stops.emplace_back(gone, i);
    }
    sort_all(stops);
    for (const auto& [gone, stop] : stops) links.emplace_back(std::exchange(last, stop), stop);
    links.emplace_back(last, end);
  }

 private:
  std::size_t first_near(double x) const {
    return std::ranges::lower_bound(points_, x - 2 * kSameCornerPx, {}, &Point::x) -
           points_.begin();
  }

  std::size_t find(Point point) const {
    std::size_t i = first_near(point.x);
    while (i < points_.size() &&
           dot(points_[i] - point, points_[i] - point) > kSameCornerPx * kSameCornerPx)
      ++i;
    return i;
  }

  std::vector<Point> points_;
};

// In order, and without those that their own reverse cancels.
std::vector<Link> links_of(const Figure& figure, const Corners& corners) {
  std::vector<Link> links;
  for_each_edge(figure, [&](Point from, Point to) { corners.add_links(from, to, links); });
  std::vector<Link> reversed = links;
  for (Link& link : reversed) std::swap(link.first, link.second);
  sort_all(links);
  sort_all(reversed);
  std::vector<Link> kept;
  std::ranges::set_difference(links, reversed, std::back_inserter(kept));
  return kept;
}

// Rises with the angle, from -2 for a half turn anticlockwise to 2 for one clockwise.
double turning(Point before, Point after) {
  const double sine = cross(before, after);
  const double cosine = dot(before, after);
  return std::copysign(1 - cosine / (std::abs(sine) + std::abs(cosine)), sine);
}

// Where ways meet, each ring takes the one that turns most towards its inside.
Figure relinked(const Figure& figure) {
  const Corners corners(figure);
  const std::vector<Link> links = links_of(figure, corners);
  const auto heading = [&](std::size_t i) {
    return corners[links[i].second] - corners[links[i].first];
  };
  std::vector<bool> used(links.size());
  const auto after = [&](std::size_t link) {
    std::size_t best = link;
    double most = -std::numeric_limits<double>::infinity();
    for (std::size_t i =
             std::ranges::lower_bound(links, Link{links[link].second, 0}) - links.begin();
         i < links.size() && links[i].first == links[link].second; ++i) {
      const double turn = turning(heading(link), heading(i));
      if (used[i] || turn <= most) continue;
      best = i;
      most = turn;
    }
    return best;
  };
  Figure rings;
  for (std::size_t first = 0; first < links.size(); ++first) {
    if (used[first]) continue;
    Polygon& ring = rings.emplace_back();
    for (std::size_t link = first; !used[first];) {
      link = after(link);
      used[link] = true;
      ring.push_back(corners[links[link].first]);
    }
  }
  return rings;
}

}  // namespace

std::vector<Figure> islands_of(const Figure& figure) {
  Figure rings = relinked(figure);
  sort_by(rings, [](const Polygon& ring) { return -signed_area(ring); });
  std::vector<Figure> islands;
  for (Polygon& ring : rings) {
    const double area = signed_area(ring);
    if (area > 0) {
      islands.push_back({std::move(ring)});
      continue;
    }
    const Point on_hole = mix(ring[0], ring[1], 0.5);
    for (std::size_t i = islands.size(); area < 0 && i-- > 0;) {
      if (!contains(std::span(islands[i]).first(1), on_hole)) continue;
      islands[i].push_back(std::move(ring));
      break;
    }
  }
  return islands;
}

}  // namespace tendril::sim
