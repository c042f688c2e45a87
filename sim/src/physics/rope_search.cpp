// Finds what each rope, and each body that ropes pull, may meet in one step.

#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/physics/roping.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kLinksPerQuery = 12;

// So that a node that starts inside a body is led out of it, and not into its next part.
void find_hidden_sides(Solid& solid, Hull& hull) {
  hull.hidden_sides = 0;
  for (std::size_t i = 0; i < hull.corners.size(); ++i) {
    const Point from = hull.corners[i];
    const Point to = hull.corners[(i + 1) % hull.corners.size()];
    const Point outside = mix(from, to, 0.5) - perpendicular(unit_or(to - from, {})) * 0.2;
    const auto covers = [&](const Hull& other) { return gap_to(other, outside).px <= 0; };
    if (std::ranges::any_of(solid.hulls, covers)) *hull.hidden_sides |= 1U << i;
  }
}

}  // namespace

void Roping::find_touches(Strand& strand) {
  Rope& rope = *strand.rope;
  found_.clear();
  for (std::size_t first = 0, last = 0; rope.radius_px > 0 && first < rope.nodes.size();
       first = last + 1) {
    Bounds box;
    for (last = first;; ++last) {
      box.add(rope.nodes[last].at);
      if (rope.nodes[last].is_cut || last + 1 == rope.nodes.size()) break;
      if (last - first < kLinksPerQuery) continue;
      box.add(rope.nodes[last + 1].at);
      break;
    }
    engine_.query(to_metres(box.grown(rope.radius_px + strand.reach_px + furthest_px_)),
                  [&](b2Fixture* fixture) {
                    add_touches(strand, first, last, fixture);
                    return found_.size() <= kMaxTouches;
                  });
  }
  if (found_.size() > kMaxTouches) {
    engine_.breakdown = {
        rope.owner,
        "it lies against bodies in more than the limit of 20,000 places; give it fewer links"};
  }
  sort_all(found_, &Touch::pair);
  auto before = rope.touches.begin();
  for (Touch& touch : found_) {
    while (before != rope.touches.end() && before->pair < touch.pair) ++before;
    if (before != rope.touches.end() && before->pair == touch.pair) touch = *before;
  }
  rope.touches.assign(found_.begin(), found_.end());
}

// Of the nodes from `first` to `last`, and the links after them.
void Roping::add_touches(const Strand& strand, std::size_t first, std::size_t last,
                         b2Fixture* fixture) {
  const Rope& rope = *strand.rope;
  const BodyId id = Physics::Engine::id_of(fixture);
  if (engine_.record(id).walker) return;
  Solid& solid = load(id);
  const std::size_t part = Physics::Engine::part_of(fixture);
  Hull& hull = solid.hulls[part];
  const double near_px = rope.radius_px + strand.reach_px + tracked(id).reach_px;
  std::array<Point, kMaxPolygonCorners + 1> knobs;
  Bounds box;
  for (std::size_t k = 0; k < hull.knobs(); ++k)
    box.add(knobs[k] = solid.to_world(solid.start, hull.knob(k)));
  box = box.grown(near_px + hull.radius_px);
  for (std::size_t i = first; i <= last; ++i) {
    const Rope::Node& node = rope.nodes[i];
    const bool is_last = i + 1 == rope.nodes.size();
    const Rope::Node& next = is_last || node.is_cut ? node : rope.nodes[i + 1];
    Bounds link{node.at, node.at};
    link.add(next.at);
    if (!link.touches(box) || rope.passes_through(id, node.along, next.along)) continue;
    // A tied end goes where its site does.
    const bool is_tied = (i == 0 && rope.root) || (is_last && rope.tip);
    if (hull.corners.size() > 1 && !is_tied) {
      const double px = gap_to(hull, solid.to_local(solid.start, node.at)).px;
      if (px <= 0 && !hull.hidden_sides) find_hidden_sides(solid, hull);
      if (px < near_px) found_.push_back({{i, id, part}});
    }
    for (std::size_t k = 0; k < hull.knobs() && &next != &node; ++k) {
      if (gap_to(node.at, next.at, knobs[k]).px - hull.knob_radius_px(k) < near_px)
        found_.push_back({{i, id, part, static_cast<int>(k)}});
    }
  }
}

// Returns whether there are more than before.
bool Roping::find_guards(BodyId id) {
  if (engine_.record(id).walker) return false;
  const Solid& solid = engine_.solid(id);
  const double reach_px = tracked(id).reach_px;
  std::vector<Guard> guards;
  const auto guard = [&](BodyId cornered, std::size_t own, BodyId hulled, std::size_t part,
                         double near_px) {
    const Solid& from = engine_.solid(cornered);
    const Solid& to = engine_.solid(hulled);
    const Hull& hull = from.hulls[own];
    for (std::size_t k = 0; k < hull.corners.size(); ++k) {
      const double px =
          gap_to(to.hulls[part], to.to_local(to.start, from.to_world(from.start, hull.corners[k])))
              .px;
      if (px < hull.radius_px + to.hulls[part].radius_px + near_px)
        guards.push_back({cornered, {own, hulled, part, static_cast<int>(k)}});
    }
  };
  for (std::size_t own = 0; own < solid.hulls.size(); ++own) {
    Bounds box;
    for (const Point corner : solid.hulls[own].corners)
      box.add(solid.to_world(solid.start, corner));
    engine_.query(to_metres(box.grown(solid.hulls[own].radius_px + reach_px)),
                  [&](b2Fixture* fixture) {
                    if (fixture->GetBody()->GetType() == b2_dynamicBody) return true;
                    const BodyId wall = Physics::Engine::id_of(fixture);
                    load(wall);
                    guard(id, own, wall, Physics::Engine::part_of(fixture), reach_px);
                    if (solid.hulls[own].corners.size() > 1)
                      guard(wall, Physics::Engine::part_of(fixture), id, own, reach_px);
                    return true;
                  });
  }
  std::swap(guards, tracked(id).guards);
  return tracked(id).guards.size() > guards.size();
}

}  // namespace tendril::sim
