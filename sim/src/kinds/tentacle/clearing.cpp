#include "sim/src/kinds/tentacle/clearing.h"

#include <algorithm>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {
namespace {

void spare_buried_links(Rope& rope, const Physics& physics, bool at_root) {
  const double radius_px = rope.radius_px;
  const std::size_t links = rope.nodes.size() - 1;
  const auto joint = [&](std::size_t i) { return rope.nodes[at_root ? i : links - i].at; };
  for (const BodyId ground : physics.ground_near(joint(0), radius_px - 0.01)) {
    std::size_t buried = 1;
    while (buried <= links &&
           std::ranges::count(physics.ground_near(joint(buried), radius_px - 0.5), ground) > 0)
      ++buried;
    const double share = (static_cast<double>(buried) - 0.5) / static_cast<double>(links);
    rope.passes.push_back({ground, at_root ? 0 : 1 - share, at_root ? share : 1});
  }
}

class Ground {
 public:
  Ground(const Rope& rope, const Physics& physics) : rope_(rope), physics_(physics) {}

  // Whether it would be within `margin_px` of the node, if that were `at` there.
  bool meets(const Rope::Node& node, Point at, double margin_px) const {
    return std::ranges::any_of(physics_.ground_near(at, margin_px), [&](BodyId body) {
      return !rope_.passes_through(body, node.along - step(), node.along + step());
    });
  }

 private:
  double step() const { return rope_.nodes[1].along; }

  const Rope& rope_;
  const Physics& physics_;
};

// From the first node that is in the ground, each link turns by as little as will keep it clear.
void lay_free(Rope& rope, const Ground& ground, std::size_t first) {
  const double link_px = distance(rope.nodes[0].at, rope.nodes[1].at);
  Point way = unit_or(rope.nodes[first].at - rope.nodes[first - 1].at, {0, 1});
  for (std::size_t i = first; i < rope.nodes.size(); ++i) {
    const Point from = rope.nodes[i - 1].at;
    for (int tried = 0; tried < 72; ++tried) {
      const int steps = (tried + 1) / 2;
      const Point turned = rotation((tried % 2 == 0 ? 5 : -5) * steps)(way);
      if (ground.meets(rope.nodes[i], from + turned * link_px, 0) ||
          ground.meets(rope.nodes[i], from + turned * (link_px / 2), 0))
        continue;
      way = turned;
      break;
    }
    rope.nodes[i].at = from + way * link_px;
  }
}

// Those nodes sag from the line between its ends only until they meet the ground.
void lay_slack(Rope& rope, const Ground& ground, std::size_t first, std::size_t last) {
  constexpr int kSteps = 64;
  for (Rope::Node& node : std::span(rope.nodes).subspan(first, last + 1 - first)) {
    const Point taut = mix(rope.nodes.front().at, rope.nodes.back().at, node.along);
    if (ground.meets(node, taut, 0)) continue;
    int step = 0;
    while (step < kSteps &&
           !ground.meets(node, mix(taut, node.at, (step + 1.0) / kSteps), rope.radius_px))
      ++step;
    node.at = mix(taut, node.at, 1.0 * step / kSteps);
  }
}

}  // namespace

void clear_of_ground(Rope& rope, const Physics& physics) {
  if (rope.radius_px <= 0) return;
  spare_buried_links(rope, physics, /*at_root=*/true);
  if (rope.tip) spare_buried_links(rope, physics, /*at_root=*/false);
  const Ground ground(rope, physics);
  std::vector<std::size_t> inside;
  for (std::size_t i = 1; i + (rope.tip ? 1 : 0) < rope.nodes.size(); ++i) {
    if (ground.meets(rope.nodes[i], rope.nodes[i].at, 0)) inside.push_back(i);
  }
  if (inside.empty()) return;
  rope.tip ? lay_slack(rope, ground, inside.front(), inside.back())
           : lay_free(rope, ground, inside.front());
}

}  // namespace tendril::sim
