#include "runtime/src/triangles/patch.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

namespace tendril::runtime {
namespace {

// A convex polygon. Each cut adds at most one corner, unless rounding dents it.
template <typename Corner>
struct Convex {
  void add(const Corner& corner) {
    if (size < corners.size()) corners[size++] = corner;
  }

  std::array<Corner, 8> corners;
  std::size_t size = 0;
};

using tendril::mix;

Vertex mix(const Vertex& from, const Vertex& to, double t) {
  return {mix(from.at, to.at, t), mix(from.uv, to.uv, t), mixed(from.tint, to.tint, t)};
}

Point place_of(Point point) { return point; }
Point place_of(const Vertex& vertex) { return vertex.at; }

// The part where `value` is 0 or more.
template <typename Corner, typename Value>
void keep_positive(const Convex<Corner>& whole, const Value& value, Convex<Corner>& part) {
  part.size = 0;
  if (whole.size == 0) return;
  const Corner* from = &whole.corners[whole.size - 1];
  double from_value = value(*from);
  for (const Corner& to : std::span(whole.corners).first(whole.size)) {
    const double to_value = value(to);
    // Always from the same end, so that two triangles with one edge get one point.
    if (from_value < 0 && to_value > 0)
      part.add(mix(*from, to, from_value / (from_value - to_value)));
    if (from_value > 0 && to_value < 0)
      part.add(mix(to, *from, to_value / (to_value - from_value)));
    if (to_value >= 0) part.add(to);
    from = &to;
    from_value = to_value;
  }
}

template <typename Corner>
double twice_area_of(const Convex<Corner>& polygon) {
  double sum = 0;
  const Point first = place_of(polygon.corners[0]);
  for (std::size_t i = 2; i < polygon.size; ++i)
    sum += cross(place_of(polygon.corners[i - 1]) - first, place_of(polygon.corners[i]) - first);
  return std::abs(sum);
}

constexpr double kLeastAreaPx2 = 1e-5;

void add_fan(Patch& patch, const Convex<Vertex>& polygon) {
  if (twice_area_of(polygon) < kLeastAreaPx2) return;
  const std::uint32_t first = patch.add(polygon.corners[0]);
  patch.add(polygon.corners[1]);
  for (std::uint32_t i = 2; i < polygon.size; ++i)
    patch.triangles.push_back({first, first + i - 1, patch.add(polygon.corners[i])});
}

// Whether an edge of a clockwise triangle has all of the other outside it.
bool are_apart(const std::array<Point, 3>& one, const std::array<Point, 3>& other) {
  const auto parts_them = [&](Point from, Point to) {
    const Point way = to - from;
    const double edge = cross(way, from) + kLeastAreaPx2;
    return cross(way, other[0]) <= edge && cross(way, other[1]) <= edge &&
           cross(way, other[2]) <= edge;
  };
  return parts_them(one[0], one[1]) || parts_them(one[1], one[2]) || parts_them(one[2], one[0]);
}

Convex<Vertex> corners_of(const Patch& patch, const Triangle& triangle) {
  return {{patch.vertices[triangle[0]], patch.vertices[triangle[1]], patch.vertices[triangle[2]]},
          3};
}

Bounds bounds_of(const Patch& patch, const Triangle& triangle) {
  Bounds bounds;
  for (const std::uint32_t index : triangle) bounds.add(patch.vertices[index].at);
  return bounds;
}

}  // namespace

std::uint32_t Patch::add(const Vertex& vertex) {
  if (vertices.size() >= raster::kMaxVerticesInView) raster::check_vertex_count(HUGE_VAL);
  vertices.push_back(vertex);
  return static_cast<std::uint32_t>(vertices.size() - 1);
}

Bounds Patch::bounds() const {
  Bounds all;
  for (const Vertex& vertex : vertices) all.add(vertex.at);
  return all;
}

void slice(Patch& patch, const std::function<double(const Vertex&)>& value,
           const std::function<double(double)>& level_above) {
  // A triangle that only grazes a level stays whole.
  constexpr double kGraze = 1e-6;
  std::vector<double> values;
  values.reserve(patch.vertices.size());
  for (const Vertex& vertex : patch.vertices) values.push_back(value(vertex));
  Convex<Vertex> upper;
  Convex<Vertex> band;
  for (const Triangle& triangle : std::exchange(patch.triangles, {})) {
    const auto [least, most] =
        std::minmax({values[triangle[0]], values[triangle[1]], values[triangle[2]]});
    double level = level_above(least + kGraze);
    if (level > most - kGraze) {
      patch.triangles.push_back(triangle);
      continue;
    }
    const Convex<Vertex> whole = corners_of(patch, triangle);
    const Convex<Vertex>* rest = &whole;
    while (level <= most - kGraze) {
      keep_positive(*rest, [&](const Vertex& vertex) { return level - value(vertex); }, band);
      add_fan(patch, band);
      keep_positive(whole, [&](const Vertex& vertex) { return value(vertex) - level; }, upper);
      rest = &upper;
      level = level_above(level);
    }
    add_fan(patch, *rest);
  }
}

void crop(Patch& patch, const Bounds& box) {
  if (box.contains(patch.bounds())) return;
  Convex<Vertex> spare;
  for (const Triangle& triangle : std::exchange(patch.triangles, {})) {
    const Bounds bounds = bounds_of(patch, triangle);
    if (box.contains(bounds)) {
      patch.triangles.push_back(triangle);
    } else if (box.touches(bounds)) {
      Convex<Vertex> part = corners_of(patch, triangle);
      for (double Point::* axis : {&Point::x, &Point::y}) {
        keep_positive(
            part, [&](const Vertex& vertex) { return vertex.at.*axis - box.low.*axis; }, spare);
        keep_positive(
            spare, [&](const Vertex& vertex) { return box.high.*axis - vertex.at.*axis; }, part);
      }
      add_fan(patch, part);
    }
  }
}

template <typename Visit>
void Mask::for_each_cell(const Bounds& box, const Visit& visit) const {
  const auto cell = [&](Point at, double Point::* axis) {
    const double share = (at.*axis - bounds_.low.*axis) / (bounds_.high.*axis - bounds_.low.*axis);
    return static_cast<int>(std::clamp(share * side_, 0.0, side_ - 1.0));
  };
  const int left = cell(box.low, &Point::x);
  const int right = cell(box.high, &Point::x);
  for (int y = cell(box.low, &Point::y), last = cell(box.high, &Point::y); y <= last; ++y) {
    for (int x = left; x <= right; ++x) visit(y * side_ + x);
  }
}

Mask::Mask(const Patch& patch) {
  for (Triangle triangle : patch.triangles) {
    const auto vertex = [&](int i) -> const Vertex& { return patch.vertices[triangle[i]]; };
    const double area = cross(vertex(1).at - vertex(0).at, vertex(2).at - vertex(0).at);
    if (area < 0) std::swap(triangle[1], triangle[2]);
    const double alpha = vertex(0).tint[3];
    if (std::abs(area) < kLeastAreaPx2 || alpha + vertex(1).tint[3] + vertex(2).tint[3] <= 0)
      continue;
    const Point slope = perpendicular(vertex(1).at - vertex(0).at) * (vertex(2).tint[3] - alpha) -
                        perpendicular(vertex(2).at - vertex(0).at) * (vertex(1).tint[3] - alpha);
    panes_.push_back({{vertex(0).at, vertex(1).at, vertex(2).at},
                      bounds_of(patch, triangle),
                      alpha,
                      slope / std::abs(area)});
    bounds_.add(panes_.back().bounds.low);
    bounds_.add(panes_.back().bounds.high);
  }
  side_ = std::clamp(static_cast<int>(std::sqrt(panes_.size()) / 2), 1, 64);
  cells_.resize(side_ * side_);
  for (std::uint32_t i = 0; i < panes_.size(); ++i)
    for_each_cell(panes_[i].bounds, [&](int cell) { cells_[cell].push_back(i); });
}

void Mask::apply(Patch& patch, const Bounds& within) const {
  std::vector<std::size_t> last_met(panes_.size());
  std::size_t number = 0;
  std::vector<std::pair<const Pane*, Convex<Point>>> parts;
  Convex<Point> part;
  Convex<Point> spare;
  Convex<Vertex> shown;
  for (const Triangle& triangle : std::exchange(patch.triangles, {})) {
    const Bounds bounds = bounds_of(patch, triangle);
    if (!bounds.touches(within)) {
      patch.triangles.push_back(triangle);
      continue;
    }
    const Vertex a = patch.vertices[triangle[0]];
    const Vertex b = patch.vertices[triangle[1]];
    const Vertex c = patch.vertices[triangle[2]];
    const double area = cross(b.at - a.at, c.at - a.at);
    if (!bounds.touches(bounds_) || std::abs(area) < kLeastAreaPx2) continue;
    const Convex<Point> whole{{a.at, b.at, c.at}, 3};
    const std::array<Point, 3> own{a.at, area > 0 ? b.at : c.at, area > 0 ? c.at : b.at};
    ++number;
    parts.clear();
    double clear_area = 0;
    for_each_cell(bounds, [&](int cell) {
      for (const std::uint32_t index : cells_[cell]) {
        const Pane& pane = panes_[index];
        if (!pane.bounds.touches(bounds) || std::exchange(last_met[index], number) == number)
          continue;
        if (are_apart(pane.corners, own) || are_apart(own, pane.corners)) continue;
        const auto inside = [&](int from, int to) {
          return [start = pane.corners[from], way = pane.corners[to] - pane.corners[from]](
                     Point at) { return cross(way, at - start); };
        };
        keep_positive(whole, inside(0, 1), part);
        keep_positive(part, inside(1, 2), spare);
        keep_positive(spare, inside(2, 0), part);
        if (part.size < 3) continue;
        parts.emplace_back(&pane, part);
        if (pane.alpha == 1 && pane.alpha_per_px == Point{}) clear_area += twice_area_of(part);
      }
    });
    if (clear_area > std::abs(area) - 100 * kLeastAreaPx2 && !parts.empty()) {
      patch.triangles.push_back(triangle);
      continue;
    }
    for (const auto& [pane, piece] : parts) {
      shown.size = 0;
      for (const Point at : std::span(piece.corners).first(piece.size)) {
        const double of_b = cross(at - a.at, c.at - a.at) / area;
        const double of_c = cross(b.at - a.at, at - a.at) / area;
        Vertex vertex{at, a.uv + (b.uv - a.uv) * of_b + (c.uv - a.uv) * of_c};
        for (std::size_t i = 0; i < vertex.tint.size(); ++i) {
          vertex.tint[i] = static_cast<float>(a.tint[i] + (b.tint[i] - a.tint[i]) * of_b +
                                              (c.tint[i] - a.tint[i]) * of_c);
        }
        vertex.tint[3] *=
            static_cast<float>(pane->alpha + dot(pane->alpha_per_px, at - pane->corners[0]));
        shown.add(vertex);
      }
      add_fan(patch, shown);
    }
  }
}

}  // namespace tendril::runtime
