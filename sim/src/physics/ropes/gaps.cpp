#include "sim/src/physics/ropes/gaps.h"

#include <algorithm>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {
namespace {

// The gap at the end of the move, or else at the time when half of the clearance was gone.
// `closing_px(normal)` is the most that the whole move could take from a gap across that normal.
template <typename GapAt, typename Closing>
Gap first_near(double clearance_px, const GapAt& gap_at, const Closing& closing_px) {
  constexpr int kMostSteps = 24;
  Gap gap = gap_at(0.0);
  const double near_px = std::min(gap.px, clearance_px) / 2;
  double time = 0;
  for (int step = 0; step < kMostSteps && near_px > 1e-6 && gap.px > 1.1 * near_px; ++step) {
    const double closing = closing_px(gap.normal);
    if (closing * (1 - time) <= gap.px - near_px) return gap_at(1.0);
    time += (gap.px - near_px) / closing;
    gap = gap_at(time);
  }
  return gap;
}

}  // namespace

Gap gap_to(Point start, Point end, Point point) {
  const Point side = end - start;
  const double share = std::clamp(dot(point - start, side) / (dot(side, side) + 1e-30), 0.0, 1.0);
  const Point away = point - mix(start, end, share);
  const double px = length(away);
  return {px, px > 1e-9 ? away / px : -perpendicular(unit_or(side, {1, 0})), share};
}

Gap gap_to(const Hull& hull, Point point) {
  const std::vector<Point>& corners = hull.corners;
  bool is_inside = corners.size() > 1;
  Gap nearest{HUGE_VAL};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point next = corners[i + 1 < corners.size() ? i + 1 : 0];
    if (cross(next - corners[i], point - corners[i]) > 0) continue;
    is_inside = false;
    if (const Gap gap = gap_to(corners[i], next, point); gap.px < nearest.px) nearest = gap;
  }
  if (!is_inside) return nearest;
  nearest.px = -HUGE_VAL;
  const unsigned hidden = hull.hidden_sides.value_or(0);
  const bool all_hidden = hidden + 1 == 1U << corners.size();
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (!all_hidden && (hidden >> i & 1U) != 0) continue;
    const Point normal =
        -perpendicular(unit_or(corners[(i + 1) % corners.size()] - corners[i], {}));
    const double px = dot(normal, point - corners[i]);
    if (px > nearest.px) nearest = {px, normal};
  }
  return nearest;
}

Gap swept_gap(const Hull& hull, const Move& point, double clearance_px) {
  Point reached;
  Gap gap = first_near(
      clearance_px,
      [&](double time) { return gap_to(hull, reached = mix(point.from, point.to, time)); },
      [&](Point normal) { return dot(normal, point.from - point.to); });
  gap.px += dot(gap.normal, point.to - reached);
  return gap;
}

Gap swept_gap(const Move& start, const Move& end, const Move& point, double clearance_px) {
  // As the point sees the link.
  const Move first{start.from - point.from, start.to - point.to};
  const Move last{end.from - point.from, end.to - point.to};
  Gap gap = first_near(
      clearance_px,
      [&](double time) {
        return gap_to(mix(first.from, first.to, time), mix(last.from, last.to, time), {});
      },
      [&](Point normal) {
        return std::max(dot(normal, first.to - first.from), dot(normal, last.to - last.from));
      });
  gap.px = -dot(gap.normal, mix(first.to, last.to, gap.share));
  return gap;
}

}  // namespace tendril::sim
