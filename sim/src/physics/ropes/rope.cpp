#include "sim/src/physics/ropes/rope.h"

#include <algorithm>

#include "sim/src/physics/ropes/gaps.h"

namespace tendril::sim {

Rope::Rope(std::size_t of_owner, std::span<const Point> points, int of_rank, std::size_t of_number)
    : owner(of_owner), rank(of_rank), number(of_number) {
  const auto links = static_cast<double>(points.size() - 1);
  for (const Point point : points)
    nodes.push_back({point, {}, static_cast<double>(nodes.size()) / links});
}

Rope::Stop Rope::stop_at(double along) const {
  const auto after =
      std::ranges::upper_bound(nodes.begin() + 1, nodes.end() - 1, along, {}, &Node::along);
  return {static_cast<std::size_t>(after - nodes.begin() - 1),
          (along - after[-1].along) / (after->along - after[-1].along)};
}

Point Rope::point_at(double along) const {
  const auto [link, share] = stop_at(along);
  return mix(nodes[link].at, nodes[link + 1].at, share);
}

double Rope::nearest_to(Point point) const {
  double least_px = HUGE_VAL;
  double along = 0;
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    const Gap gap = gap_to(nodes[i].at, nodes[i + 1].at, point);
    if (nodes[i].is_cut || gap.px >= least_px) continue;
    least_px = gap.px;
    // The very end of a piece would be taken for the start of the next.
    along = nodes[i].along + (nodes[i + 1].along - nodes[i].along) * std::min(gap.share, 1 - 1e-9);
  }
  return along;
}

std::pair<double, double> Rope::piece_at(double along) const {
  std::size_t first = stop_at(along).link;
  std::size_t last = first + 1;
  while (first > 0 && !nodes[first - 1].is_cut) --first;
  while (last + 1 < nodes.size() && !nodes[last].is_cut) ++last;
  return {nodes[first].along, nodes[last].along};
}

bool Rope::passes_through(BodyId body, double from, double to) const {
  return std::ranges::any_of(passes, [&](const Pass& pass) {
    return pass.body == body && from <= pass.to && to >= pass.from;
  });
}

// A link's mass is at its far end, as a tied end weighs next to nothing. A loose end takes half.
void Rope::spread_mass() {
  constexpr double kTiedShare = 0.01;
  for (Node& node : nodes) node.mass_share = 0;
  for (std::size_t i = 0; i + 1 < nodes.size(); ++i) {
    const double share = nodes[i + 1].along - nodes[i].along;
    const double near = i > 0 && nodes[i - 1].is_cut ? 0.5 : 0;
    nodes[i].mass_share += share * (i == 0 ? kTiedShare : near);
    nodes[i + 1].mass_share += share * (i + 2 == nodes.size() && tip ? kTiedShare : 1 - near);
  }
}

bool Rope::cut(Stop stop) {
  // Much shorter links would only make work.
  constexpr double kShortestPx = 0.1;
  constexpr double kLeastShare = 0.2;
  const Node& from = nodes[stop.link];
  const Node& to = nodes[stop.link + 1];
  if ((to.along - from.along) * leeway.rest_px < kShortestPx) return false;
  const double share = std::clamp(stop.share, kLeastShare, 1 - kLeastShare);
  const Node start{mix(from.at, to.at, share), mix(from.velocity, to.velocity, share),
                   from.along + (to.along - from.along) * share};
  Node end = start;
  end.is_cut = true;
  nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(stop.link) + 1, {end, start});
  for (Node& node : nodes) node.load = 0;
  touches.clear();
  spread_mass();
  return true;
}

}  // namespace tendril::sim
