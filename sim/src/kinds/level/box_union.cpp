#include "sim/src/kinds/level/box_union.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "support/src/random.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

using Span = BoxUnion::Span;
using Spans = std::vector<Span>;

// From where each edge starts to where it ends.
using Edges = std::multimap<std::pair<double, double>, Point>;

Spans united(Spans spans) {
  sort_by(spans, [](const Span& span) { return span.left; });
  Spans apart;
  for (const Span& span : spans) {
    if (apart.empty() || apart.back().right < span.left) apart.push_back(span);
    apart.back().right = std::max(apart.back().right, span.right);
  }
  return apart;
}

Spans between(const Spans& spans, double left, double right) {
  Spans inside;
  for (auto span = std::ranges::upper_bound(spans, left, {}, &Span::right);
       span != spans.end() && span->left < right; ++span) {
    inside.push_back({std::max(span->left, left), std::min(span->right, right)});
  }
  return inside;
}

// The floors and the ceilings where one band meets the next.
void add_level_edges(Edges& edges, const Spans& above, const Spans& below, double y) {
  std::map<double, int> steps;  // in how much more solid it is below than above
  for (const auto& [spans, sign] : {std::pair(&above, -1), std::pair(&below, 1)}) {
    for (const Span& span : *spans) {
      steps[span.left] += sign;
      steps[span.right] -= sign;
    }
  }
  int excess = 0;
  double from = 0;
  for (const auto& [x, step] : steps) {
    if (excess > 0) edges.insert({{from, y}, {x, y}});
    if (excess < 0) edges.insert({{x, y}, {from, y}});
    excess += step;
    from = x;
  }
}

// Takes one loop out of `edges`. Their first starts at a top left corner.
Polygon take_loop(Edges& edges) {
  Polygon corners;
  Point heading;
  for (auto edge = edges.begin(); edge != edges.end();) {
    const Point from{edge->first.first, edge->first.second};
    const Point to = edge->second;
    edges.erase(edge);
    const Point way = unit_or(to - from, {});
    if (dot(std::exchange(heading, way), way) < 0.5) corners.push_back(from);
    edge = edges.lower_bound({to.x, to.y});
    if (edge != edges.end() && edge->first != std::pair(to.x, to.y)) break;
  }
  return corners;
}

// The points strictly between the ends of an edge, each in its own stretch of a fixed lattice.
void add_crags(Path& path, Point from, Point to, double rough_px, std::uint64_t seed) {
  const bool level = from.y == to.y;
  const double start = level ? from.x : from.y;
  const double end = level ? to.x : to.y;
  const double way = end > start ? 1 : -1;
  const Point along = level ? Point{way, 0} : Point{0, way};
  const Point outward = -perpendicular(along);
  const double step_px = std::max(4.0, 0.75 * rough_px);
  const auto first = static_cast<long>(std::floor(start / step_px));
  const auto last = static_cast<long>(std::floor(end / step_px));
  for (long i = 0; i <= std::abs(last - first); ++i) {
    const double stretch = static_cast<double>(first) + way * static_cast<double>(i);
    Hasher place;
    place.add_all(std::array{stretch + 0.5, level ? from.y : from.x, outward.y + 2});
    Random random(seed ^ place.value());
    const double at = (stretch + random.between(0.15, 0.85)) * step_px;
    if ((at - start) * way <= 0 || (end - at) * way <= 0) continue;
    const double size = random.unit();
    const double spike = size * size * size;
    const double share = outward.y > 0   ? 0.25 * size + 0.75 * spike * spike
                         : outward.y < 0 ? 0.1 * size
                                         : 0.3 * size;
    path.line_to((level ? Point{at, from.y} : Point{from.x, at}) + outward * (share * rough_px));
  }
}

}  // namespace

BoxUnion::BoxUnion(std::span<const Bounds> boxes) {
  for (const Bounds& box : boxes) cuts_.insert(cuts_.end(), {box.low.y, box.high.y});
  sort_all(cuts_);
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
  bands_.resize(cuts_.size());  // the last is empty, and closes the others
  for (const Bounds& box : boxes) {
    for (auto cut = std::ranges::lower_bound(cuts_, box.low.y); *cut < box.high.y; ++cut) {
      bands_[cut - cuts_.begin()].push_back({box.low.x, box.high.x});
    }
  }
  for (Spans& band : bands_) band = united(std::move(band));
}

std::vector<Polygon> BoxUnion::loops_in(const Bounds& window) const {
  Edges edges;
  Spans above;
  double top = window.low.y;
  // Each band ends at a cut, and there is none above the first.
  for (auto cut = std::ranges::upper_bound(cuts_, top); cut != cuts_.end() && top < window.high.y;
       ++cut) {
    const double bottom = std::min(*cut, window.high.y);
    Spans band;
    if (cut != cuts_.begin()) {
      band = between(bands_[cut - cuts_.begin() - 1], window.low.x, window.high.x);
    }
    add_level_edges(edges, above, band, top);
    for (const Span& span : band) {
      edges.insert({{span.left, bottom}, {span.left, top}});
      edges.insert({{span.right, top}, {span.right, bottom}});
    }
    above = std::move(band);
    top = bottom;
  }
  add_level_edges(edges, above, {}, top);

  std::vector<Polygon> loops;
  while (!edges.empty()) loops.push_back(take_loop(edges));
  return loops;
}

Path craggy_path(std::span<const Polygon> loops, double rough_px, std::uint64_t seed) {
  Path path;
  for (const Polygon& loop : loops) {
    path.move_to(loop.back());
    Point from = loop.back();
    for (const Point corner : loop) {
      if (rough_px > 0) add_crags(path, from, corner, rough_px, seed);
      path.line_to(corner);
      from = corner;
    }
    path.close();
  }
  return path;
}

}  // namespace tendril::sim
