#include "runtime/src/triangles/fringe.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/src/triangles/sweep.h"
#include "support/src/sort_by.h"

namespace tendril::runtime {
namespace {

constexpr double kShortestEdgePx = 0.05;

Point outward(Point from, Point to) { return -perpendicular(to - from) / distance(from, to); }

// Moves a corner so that the edges whose normals have this mean move by 1. A sharp one moves less.
Point mitre(Point mean_normal) {
  return mean_normal / std::max(dot(mean_normal, mean_normal), 0.25);
}

template <typename Visit>
void for_each_edge(std::span<const Point> ring, const Visit& visit) {
  for (std::size_t i = 0; i < ring.size(); ++i)
    visit(ring[i == 0 ? ring.size() - 1 : i - 1], ring[i]);
}

// What lies outside is laid along the box's sides, which keeps every winding number inside it.
Ring cropped(Ring ring, const Bounds& box) {
  Bounds own;
  for (const Point point : ring) own.add(point);
  if (!own.touches(box)) return {};
  if (box.contains(own)) return ring;
  for (double Point::* axis : {&Point::x, &Point::y}) {
    for (const double way : {1, -1}) {
      const double limit = (way > 0 ? box.low : box.high).*axis;
      Ring kept;
      for_each_edge(ring, [&](Point from, Point to) {
        const bool is_in = (to.*axis - limit) * way >= 0;
        if (is_in != ((from.*axis - limit) * way >= 0)) {
          kept.push_back(tendril::mix(from, to, (limit - from.*axis) / (to.*axis - from.*axis)));
          kept.back().*axis = limit;
        }
        if (is_in) kept.push_back(to);
      });
      ring = std::move(kept);
    }
  }
  return ring;
}

void drop_short_edges(Ring& ring) {
  const auto is_near = [](Point a, Point b) {
    return dot(a - b, a - b) < kShortestEdgePx * kShortestEdgePx;
  };
  ring.erase(std::unique(ring.begin(), ring.end(), is_near), ring.end());
  while (ring.size() > 1 && is_near(ring.front(), ring.back())) ring.pop_back();
  if (ring.size() < 3) ring.clear();
}

// If so, it is made to run clockwise.
bool is_convex(Ring& ring) {
  int lefts = 0;
  int rights = 0;
  int tops = 0;
  Point before = ring.back() - ring.end()[-2];
  for_each_edge(ring, [&](Point from, Point to) {
    const double turn = cross(before, to - from);
    lefts += turn < 0 ? 1 : 0;
    rights += turn > 0 ? 1 : 0;
    tops += before.y < 0 && to.y >= from.y ? 1 : 0;
    before = to - from;
  });
  if (tops != 1 || (lefts > 0) == (rights > 0)) return false;
  if (lefts > 0) std::ranges::reverse(ring);
  return true;
}

Patch coverage_of(std::vector<Ring> rings, bool is_one_convex) {
  double twice_area = 0;
  double perimeter = 0;
  for (Ring& ring : rings) {
    drop_short_edges(ring);
    for_each_edge(ring, [&](Point from, Point to) {
      twice_area += cross(from, to);
      perimeter += distance(from, to);
    });
  }
  Patch patch;
  if (twice_area <= 0) return patch;
  // What is thinner than a pixel is drawn a pixel wide, and fainter.
  const double thickness_px = std::min(1.0, twice_area / perimeter);
  const Tint solid{1, 1, 1, static_cast<float>(thickness_px)};
  std::vector<Segment> inner;
  for (const Ring& ring : rings) {
    const auto first = static_cast<std::uint32_t>(patch.vertices.size());
    const auto count = static_cast<std::uint32_t>(ring.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      const Point way = mitre((outward(ring[(i + count - 1) % count], ring[i]) +
                               outward(ring[i], ring[(i + 1) % count])) /
                              2);
      patch.add({snapped(ring[i] - way * (thickness_px / 2)), {}, solid});
      patch.add({ring[i] + way * (1 - thickness_px / 2), {}, {1, 1, 1, 0}});
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t from = first + 2 * i;
      const std::uint32_t to = first + 2 * ((i + 1) % count);
      patch.triangles.insert(patch.triangles.end(), {{from, from + 1, to}, {to, from + 1, to + 1}});
      if (!is_one_convex) inner.push_back({patch.vertices[from].at, patch.vertices[to].at});
      if (is_one_convex && i > 0 && i + 1 < count) patch.triangles.push_back({first, from, to});
    }
  }
  triangulate(inner, Inside::kPositive, solid, patch);
  return patch;
}

// An edge of a triangle that runs clockwise.
struct MeshEdge {
  std::uint32_t from;
  std::uint32_t to;
  std::uint32_t opposite;
};

// The edges that have a triangle on one side only, which includes those where the mesh folds.
std::vector<MeshEdge> rim_of(const Patch& mesh) {
  const auto at = [&](std::uint32_t index) { return mesh.vertices[index].at; };
  const auto area_of = [&](const Triangle& t) {
    return cross(at(t[1]) - at(t[0]), at(t[2]) - at(t[0]));
  };
  double whole = 0;
  for (const Triangle& triangle : mesh.triangles) whole += area_of(triangle);
  // The edges that are still alone, listed by where they start.
  constexpr std::uint32_t kEnd = UINT32_MAX;
  std::vector<std::uint32_t> first(mesh.vertices.size(), kEnd);
  std::vector<std::pair<MeshEdge, std::uint32_t>> listed;
  for (Triangle triangle : mesh.triangles) {
    const double area = area_of(triangle);
    if ((std::abs(area) > 1e-6 ? area : whole) < 0) std::swap(triangle[1], triangle[2]);
    for (int i = 0; i < 3; ++i) {
      const MeshEdge edge{triangle[i], triangle[(i + 1) % 3], triangle[(i + 2) % 3]};
      std::uint32_t* twin = &first[edge.to];
      while (*twin != kEnd && listed[*twin].first.to != edge.from) twin = &listed[*twin].second;
      if (*twin != kEnd) {
        *twin = listed[*twin].second;
      } else {
        listed.emplace_back(
            edge, std::exchange(first[edge.from], static_cast<std::uint32_t>(listed.size())));
      }
    }
  }
  // The two ends of a closed ribbon meet without sharing their vertices.
  using Place = std::pair<double, double>;
  std::vector<std::tuple<Place, Place, std::uint32_t, bool>> placed;
  for (const std::uint32_t head : first) {
    for (std::uint32_t i = head; i != kEnd; i = listed[i].second) {
      const Point from = snapped(at(listed[i].first.from));
      const Point to = snapped(at(listed[i].first.to));
      const Place one{from.x, from.y};
      const Place other{to.x, to.y};
      if (one != other)
        placed.emplace_back(std::min(one, other), std::max(one, other), i, one < other);
    }
  }
  sort_all(placed);
  std::vector<MeshEdge> rim;
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const auto& [low, high, index, rises] = placed[i];
    if (i + 1 < placed.size() && std::get<0>(placed[i + 1]) == low &&
        std::get<1>(placed[i + 1]) == high && std::get<3>(placed[i + 1]) != rises) {
      ++i;
    } else {
      rim.push_back(listed[index].first);
    }
  }
  return rim;
}

}  // namespace

Patch coverage_of(const raster::Polygons& polygons, FillRule rule, const Bounds& view) {
  std::vector<Segment> edges;
  for (std::size_t i = 0; i < polygons.ends.size(); ++i) {
    const std::span<const Point> polygon = polygons.polygon(i);
    Ring ring = cropped({polygon.begin(), polygon.end()}, view.grown(2));
    if (polygons.ends.size() == 1) {
      drop_short_edges(ring);
      if (!ring.empty() && is_convex(ring)) return coverage_of({std::move(ring)}, true);
    }
    for_each_edge(ring, [&](Point from, Point to) { edges.push_back({from, to}); });
  }
  return coverage_of(
      boundary_of(edges, rule == FillRule::kEvenOdd ? Inside::kOdd : Inside::kNonZero), false);
}

void add_fringe(Patch& mesh) {
  struct Corner {
    Point normals;
    int count = 0;
    Transform uv_per_px{0, 0, 0, 0, 0, 0};
    double area = 0;  // of the triangle that gave that
    std::uint32_t outer = 0;
  };
  const std::vector<MeshEdge> rim = rim_of(mesh);
  std::vector<Corner> corners(mesh.vertices.size());
  // A narrow mesh must not be drawn in past its own middle.
  std::vector<double> room_px2(mesh.vertices.size(), 1);
  for (const MeshEdge& edge : rim) {
    const Vertex& from = mesh.vertices[edge.from];
    const Vertex& to = mesh.vertices[edge.to];
    const Vertex& opposite = mesh.vertices[edge.opposite];
    const Point side = to.at - from.at;
    const Point across = opposite.at - from.at;
    const double area = cross(side, across);
    for (const std::uint32_t end : {edge.from, edge.to}) {
      Corner& corner = corners[end];
      corner.normals = corner.normals + outward(from.at, to.at);
      ++corner.count;
      const Point inward = opposite.at - mesh.vertices[end].at;
      room_px2[end] = std::min(room_px2[end], dot(inward, inward));
      if (area <= std::max(corner.area, 1e-3)) continue;
      const Point per_x = ((to.uv - from.uv) * across.y - (opposite.uv - from.uv) * side.y) / area;
      const Point per_y = ((opposite.uv - from.uv) * side.x - (to.uv - from.uv) * across.x) / area;
      corner.uv_per_px = {per_x.x, per_x.y, per_y.x, per_y.y, 0, 0};
      corner.area = area;
    }
  }
  for (std::size_t i = 0; i < corners.size(); ++i) {
    Corner& corner = corners[i];
    if (corner.count == 0) continue;
    const Point way = mitre(corner.normals / corner.count);
    const auto moved = [&](double px) {
      const Vertex& own = mesh.vertices[i];
      return Vertex{own.at + way * px, own.uv + corner.uv_per_px(way * px), own.tint};
    };
    Vertex outer = moved(0.5);
    outer.tint[3] = 0;
    mesh.vertices[i] = moved(-std::sqrt(room_px2[i]) / 2);
    corner.outer = mesh.add(outer);
  }
  for (const MeshEdge& edge : rim) {
    if (mesh.vertices[edge.from].tint[3] + mesh.vertices[edge.to].tint[3] <= 0) continue;
    mesh.triangles.push_back({edge.from, corners[edge.from].outer, edge.to});
    mesh.triangles.push_back({edge.to, corners[edge.from].outer, corners[edge.to].outer});
  }
}

Patch uncovered_by(const Patch& mesh, const Bounds& view) {
  const Bounds box = view.grown(2);
  std::vector<Segment> edges;
  for_each_edge(Ring{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}},
                [&](Point from, Point to) { edges.push_back({from, to}); });
  bool fades_out = false;
  for (const MeshEdge& edge : rim_of(mesh)) {
    edges.push_back({mesh.vertices[edge.to].at, mesh.vertices[edge.from].at});
    fades_out |= mesh.vertices[edge.to].tint[3] < 1;
  }
  Patch rest;
  if (fades_out) {
    triangulate(edges, Inside::kPositive, Vertex().tint, rest);
  } else {
    rest = coverage_of(boundary_of(edges, Inside::kPositive), false);
  }
  const auto first = static_cast<std::uint32_t>(rest.vertices.size());
  for (const Vertex& vertex : mesh.vertices)
    rest.add({vertex.at, {}, {1, 1, 1, 1 - vertex.tint[3]}});
  for (const auto& [a, b, c] : mesh.triangles)
    rest.triangles.push_back({first + a, first + b, first + c});
  return rest;
}

}  // namespace tendril::runtime
