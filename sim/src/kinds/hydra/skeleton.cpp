#include "sim/src/kinds/hydra/skeleton.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <queue>
#include <ranges>
#include <utility>

#include "sim/src/geometry/islands.h"
#include "support/src/sort_by.h"

namespace tendril::sim::hydra {
namespace {

constexpr int kNoTriangle = Triangulation::kOutside;
constexpr int kNotYet = -1;
constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kSpacingPx = 2.5;
constexpr double kFewestPoints = 200;
constexpr double kMostPoints = 1500;  // besides the figure's own corners
constexpr double kArcFlatnessPx = 0.03;
// A branch counts if it stands out of the disc that it starts from by this many radii. A right-
// angled corner does by 0.41.
constexpr double kLeastLimbRadii = 0.5;

double spacing_for(const Figure& figure) {
  const double perimeter = perimeter_of(figure);
  return std::clamp(kSpacingPx, perimeter / kMostPoints, perimeter / kFewestPoints);
}

// With more points along every edge, except where a root lies.
Figure sampled(const Figure& figure, std::span<const Segment> roots) {
  const double spacing_px = spacing_for(figure);
  Figure dense;
  for (const Polygon& ring : figure) {
    Polygon& points = dense.emplace_back();
    const auto add = [&](Point from, Point to) {
      const int steps = static_cast<int>(std::ceil(distance(from, to) / spacing_px));
      for (int i = 0; i < steps; ++i) points.push_back(mix(from, to, 1.0 * i / steps));
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Segment edge{ring[i], ring[(i + 1) % ring.size()]};
      std::vector<std::pair<double, double>> rooted;
      for (const Segment& root : roots) {
        if (!root.is_in_line_with(edge)) continue;
        const double low = edge.local(root.from).x;
        const double high = edge.local(root.to).x;
        if (high > kTouchPx && low < edge.length() - kTouchPx) rooted.emplace_back(low, high);
      }
      sort_all(rooted);
      Point next = edge.from;
      for (const auto& [low, high] : rooted) {
        const Segment part = edge.part(low, high);
        if (low > edge.local(next).x + kTouchPx) add(std::exchange(next, part.from), part.from);
        points.push_back(next);
        next = high < edge.length() - kTouchPx ? part.to : edge.to;
      }
      add(next, edge.to);
    }
  }
  return dense;
}

Disc disc_through(Point a, Point b, Point c) {
  const Point u = b - a;
  const Point v = c - a;
  const Point centre =
      perpendicular(u * dot(v, v) - v * dot(u, u)) / (2 * std::max(cross(u, v), 1e-18));
  return {a + centre, length(centre)};
}

// The points between the ends of an arc that stands `bulge_px` outside `chord`.
void add_arc(Polygon& outline, const Segment& chord, double bulge_px) {
  if (bulge_px < kArcFlatnessPx) return;
  const double half = chord.length() / 2;
  const Point top = chord.middle() - perpendicular(chord.heading()) * bulge_px;
  const double half_bulge_px = bulge_px * std::sqrt(half * half + bulge_px * bulge_px) /
                               (2 * (std::sqrt(half * half + bulge_px * bulge_px) + half));
  add_arc(outline, {chord.from, top}, half_bulge_px);
  outline.push_back(top);
  add_arc(outline, {top, chord.to}, half_bulge_px);
}

}  // namespace

Skeleton::Skeleton(Figure figure, std::span<const Segment> roots)
    : figure_(std::move(figure)),
      diagonal_px_(1.5 * longer_side(bounds_of(figure_))),
      mesh_(triangulate(sampled(figure_, roots))) {
  for (int t = 0; t < std::ssize(mesh_.triangles); ++t) {
    nodes_.push_back(
        {disc_through(mesh_.corner(t, 0), mesh_.corner(t, 1), mesh_.corner(t, 2)), kNever});
  }
  find_roots(roots);
  measure();
}

Segment Skeleton::segment(Side side) const {
  return {mesh_.corner(side.triangle, side.index), mesh_.corner(side.triangle, side.index + 1)};
}

Skeleton::Side Skeleton::facing(Side side) const {
  const int neighbour = mesh_.triangles[side.triangle].beyond[side.index];
  return {neighbour, mesh_.triangles[neighbour].side_facing(side.triangle)};
}

// A flat triangle's circle may be far larger than the figure, which no front needs to be.
double Skeleton::bulge_in(Side side) const {
  const Disc& disc = nodes_[side.triangle].disc;
  return std::clamp(disc.radius + segment(side).local(disc.centre).y, 0.0, diagonal_px_);
}

double Skeleton::bulge_out(Side side) const {
  const Disc& disc = nodes_[side.triangle].disc;
  return std::clamp(disc.radius - segment(side).local(disc.centre).y, 0.0, diagonal_px_);
}

double Skeleton::stride(Side side) const {
  return std::max(0.0, bulge_in(facing(side)) - bulge_out(side));
}

void Skeleton::find_roots(std::span<const Segment> roots) {
  if (roots.empty() || nodes_.empty()) return;
  Side nearest;
  double nearest_px = kNever;
  for (int t = 0; t < std::ssize(nodes_); ++t) {
    for (int i = 0; i < 3; ++i) {
      if (mesh_.triangles[t].beyond[i] != kNoTriangle) continue;
      const Segment edge = segment({t, i});
      if (std::ranges::any_of(roots, [&](const Segment& root) { return root.carries(edge); }))
        roots_.push_back({t, i});
      if (const double away = distance(edge.middle(), roots.front().middle()); away < nearest_px) {
        nearest = {t, i};
        nearest_px = away;
      }
    }
  }
  if (roots_.empty()) roots_.push_back(nearest);
}

void Skeleton::measure() {
  if (nodes_.empty()) return;
  std::priority_queue<std::pair<double, int>> queue;  // by minus the reach
  const auto offer = [&](int node, double reach_px, int parent) {
    if (reach_px >= nodes_[node].reach_px) return;
    nodes_[node].reach_px = reach_px;
    nodes_[node].parent = parent;
    queue.emplace(-reach_px, node);
  };
  for (const Side root : roots_) offer(root.triangle, bulge_in(root), kNoTriangle);
  if (roots_.empty()) {
    // Of the triangles that hold their own centre, as a flat one's circle says nothing of the
    // width.
    const auto width = [&](int t) {
      const auto holds = [&](int i) {
        return segment({t, i}).local(nodes_[t].disc.centre).y > -0.01;
      };
      return holds(0) && holds(1) && holds(2) ? nodes_[t].disc.radius : 0;
    };
    int widest = 0;
    for (int t = 1; t < std::ssize(nodes_); ++t) widest = width(t) > width(widest) ? t : widest;
    offer(widest, 0, kNoTriangle);
  }
  while (!queue.empty()) {
    const auto [priority, node] = queue.top();
    queue.pop();
    if (-priority != nodes_[node].reach_px) continue;
    order_.push_back(node);
    length_px_ = -priority;
    for (int i = 0; i < 3; ++i) {
      const int next = mesh_.triangles[node].beyond[i];
      if (next != kNoTriangle) offer(next, length_px_ + stride({node, i}), node);
    }
  }
}

// The outlines of these triangles, which are just those that `holds` accepts.
template <typename Holds>
Figure Skeleton::outline_of(std::span<const int> triangles, const Holds& holds,
                            std::vector<bool>& traced) const {
  const auto is_inner = [&](Side side) {
    const int next = mesh_.triangles[side.triangle].beyond[side.index];
    return next != kNoTriangle && holds(next);
  };
  Figure rings;
  for (const int triangle : triangles) {
    for (int i = 0; i < 3; ++i) {
      if (traced[3 * triangle + i] || is_inner({triangle, i})) continue;
      Polygon& ring = rings.emplace_back();
      for (Side side{triangle, i}; !traced[3 * side.triangle + side.index];) {
        traced[3 * side.triangle + side.index] = true;
        if (is_inner(side)) {
          side = facing(side);
        } else {
          ring.push_back(segment(side).from);
        }
        side.index = (side.index + 1) % 3;
      }
    }
  }
  return rings;
}

// For each triangle that the front has entered but not covered, how far it bulges in from a side.
std::vector<Skeleton::Cap> Skeleton::caps_at(double front_px, std::span<const int> covered) const {
  std::vector<Cap> caps;
  const auto add = [&](Side side, double bulge_px) {
    if (nodes_[side.triangle].reach_px > front_px && bulge_px >= kArcFlatnessPx)
      caps.push_back({side, bulge_px});
  };
  for (const Side root : roots_) add(root, front_px);
  for (const int node : covered) {
    for (int i = 0; i < 3; ++i) {
      const int next = mesh_.triangles[node].beyond[i];
      if (next != kNoTriangle && nodes_[next].reach_px > front_px)
        add(facing({node, i}), bulge_out({node, i}) + front_px - nodes_[node].reach_px);
    }
  }
  return caps;
}

// Each cap is cut only to the triangles that it runs into, as the whole figure would take too long.
// Caps that meet are cut together.
Figure Skeleton::fill_caps(std::span<const Cap> caps, double front_px,
                           std::vector<bool>& traced) const {
  struct Patch {
    std::vector<Polygon> caps;
    std::vector<int> triangles;
  };
  std::vector<Patch> patches(caps.size());
  std::vector<int> patch_of(nodes_.size(), kNotYet);
  std::vector<int> last_cap(nodes_.size(), kNotYet);
  const auto join = [&](int own, int other) {
    if (patches[own].triangles.size() < patches[other].triangles.size()) std::swap(own, other);
    Patch ended = std::exchange(patches[other], {});
    for (const int triangle : ended.triangles) patch_of[triangle] = own;
    std::ranges::move(ended.triangles, std::back_inserter(patches[own].triangles));
    std::ranges::move(ended.caps, std::back_inserter(patches[own].caps));
    return own;
  };

  for (int cap = 0; cap < std::ssize(caps); ++cap) {
    const auto [entry, bulge_px] = caps[cap];
    const Segment chord = segment(entry).reversed();
    Polygon& polygon = patches[cap].caps.emplace_back(Polygon{chord.to, chord.from});
    add_arc(polygon, chord, bulge_px);
    const double radius =
        (chord.length() * chord.length() / 4 + bulge_px * bulge_px) / (2 * bulge_px);
    const Point centre = chord.middle() + perpendicular(chord.heading()) * (radius - bulge_px);

    int own = cap;
    last_cap[entry.triangle] = cap;
    for (std::vector<int> waiting{entry.triangle}; !waiting.empty();) {
      const int triangle = waiting.back();
      waiting.pop_back();
      if (patch_of[triangle] == kNotYet) {
        patch_of[triangle] = own;
        patches[own].triangles.push_back(triangle);
      } else if (patch_of[triangle] != own) {
        own = join(own, patch_of[triangle]);
      }
      for (int i = 0; i < 3; ++i) {
        const int next = mesh_.triangles[triangle].beyond[i];
        if (next == kNoTriangle || last_cap[next] == cap || nodes_[next].reach_px <= front_px)
          continue;
        const auto [from, to] = segment({triangle, i});
        if (nearest_on(std::array{from, to}, centre).distance > radius - kFigureGridPx) continue;
        last_cap[next] = cap;
        waiting.push_back(next);
      }
    }
  }

  Figure filled;
  for (int patch = 0; patch < std::ssize(patches); ++patch) {
    if (patches[patch].caps.empty()) continue;
    const auto holds = [&](int triangle) { return patch_of[triangle] == patch; };
    std::ranges::move(
        intersected(outline_of(patches[patch].triangles, holds, traced), patches[patch].caps),
        std::back_inserter(filled));
  }
  return filled;
}

Figure Skeleton::within(double front_px) const {
  if (front_px >= length_px_) return figure_;
  const auto is_covered = [&](int node) { return nodes_[node].reach_px <= front_px; };
  const std::span<const int> covered(order_.begin(),
                                     std::ranges::partition_point(order_, is_covered));
  std::vector<bool> traced(3 * nodes_.size());
  Figure rings = outline_of(covered, is_covered, traced);
  std::ranges::move(fill_caps(caps_at(front_px, covered), front_px, traced),
                    std::back_inserter(rings));

  // An arc may reach over a narrow gap and cover a crumb of another limb.
  Figure kept;
  for (const Figure& island : islands_of(rings)) {
    const auto hangs_on = [&](Side root) {
      return distance_from(island, segment(root).middle()) < 2 * kTouchPx;
    };
    if (roots_.empty() || std::ranges::any_of(roots_, hangs_on))
      kept.insert(kept.end(), island.begin(), island.end());
  }
  return kept;
}

// For each node, the farthest that the front goes by way of it. Round a hole it never ends.
std::vector<double> Skeleton::limb_lengths() const {
  std::vector<double> farthest(nodes_.size());
  for (const int node : std::views::reverse(order_)) {
    const Node& here = nodes_[node];
    farthest[node] = std::max(farthest[node], here.reach_px);
    for (const int next : mesh_.triangles[node].beyond) {
      if (next != kNoTriangle && next != here.parent && nodes_[next].parent != node)
        farthest[node] = kNever;
    }
    if (here.parent != kNoTriangle)
      farthest[here.parent] = std::max(farthest[here.parent], farthest[node]);
  }
  return farthest;
}

Skeleton::Axis Skeleton::axis() const {
  const std::vector<double> farthest = limb_lengths();
  const double ripple_px = spacing_for(figure_);
  std::vector<int> bone_counts(nodes_.size());
  Axis axis;
  const auto add = [&](int from, int to) {
    axis.bones.push_back({nodes_[from].disc, nodes_[to].disc, nodes_[to].reach_px});
    ++bone_counts[from];
    ++bone_counts[to];
  };
  for (const Side root : roots_) {
    const Segment edge = segment(root);
    const Node& first = nodes_[root.triangle];
    if (edge.local(first.disc.centre).y > 0)
      axis.bones.push_back({{edge.middle(), edge.length() / 2}, first.disc, first.reach_px});
    ++bone_counts[root.triangle];
  }
  for (const int node : order_) {
    const int parent = nodes_[node].parent;
    for (const int next : mesh_.triangles[node].beyond) {
      if (next > node && next != parent && nodes_[next].parent != node) add(node, next);
    }
    if (parent == kNoTriangle || (bone_counts[parent] == 0 && parent != order_.front())) continue;
    const Node& from = nodes_[parent];
    if (farthest[node] - from.reach_px > std::max(ripple_px, kLeastLimbRadii * from.disc.radius))
      add(parent, node);
  }
  for (const int node : order_) {
    if (bone_counts[node] == 1) axis.ends.push_back(nodes_[node].disc.centre);
  }
  return axis;
}

}  // namespace tendril::sim::hydra
