#include "sim/src/kinds/tentacle/spine.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {

Spine::Spine(std::span<const Point> points, std::span<const double> widths_px,
             double rest_length_px)
    : knots_(points.size() + 2), rest_length_px_(rest_length_px) {
  for (std::size_t i = 0; i < points.size(); ++i) knots_[i + 1] = {points[i], widths_px[i] / 2};
  const auto mirror = [](const Knot& end, const Knot& inner) {
    return Knot{end.at * 2 - inner.at, end.half_width * 2 - inner.half_width};
  };
  knots_.front() = mirror(knots_[1], knots_[2]);
  knots_.back() = mirror(knots_.end()[-2], knots_.end()[-3]);
}

Rib Spine::rib(double s) const {
  const double position = s * links() + 0.5;
  const int index = std::clamp(static_cast<int>(position), 0, links());
  const double t = position - index;
  const Knot& a = knots_[index];
  const Knot& b = knots_[index + 1];
  const Knot& c = knots_[index + 2];
  const double before = (1 - t) * (1 - t) / 2;
  const double after = t * t / 2;
  const Point forward = unit_or(mix(b.at - a.at, c.at - b.at, t), unit_or(c.at - b.at, {0, 1}));
  return {
      b.at + (a.at - b.at) * before + (c.at - b.at) * after, perpendicular(forward),
      b.half_width + (a.half_width - b.half_width) * before + (c.half_width - b.half_width) * after,
      s * rest_length_px_};
}

std::vector<double> Spine::stations(double from, double to, double tolerance_px) const {
  std::vector<double> found{from};
  for (int index = static_cast<int>(std::lround(from * links())); found.back() < to; ++index) {
    const Knot& a = knots_[index];
    const Knot& b = knots_[index + 1];
    const Knot& c = knots_[index + 2];
    // The outside of a bend is longer than the centre line, so it strays further from its chords.
    const double bend_px = length(a.at - b.at * 2 + c.at);
    const double turn = bend_px / (distance(a.at, c.at) / 2 + 1e-9);
    const double stray_px = bend_px + std::min(turn * turn, 40.0) * b.half_width +
                            std::abs(a.half_width - 2 * b.half_width + c.half_width);
    const double start = found.back();
    const double end = std::min(to, (index + 0.5) / links());
    const double wanted = (end - start) * links() * std::sqrt(stray_px / (8 * tolerance_px));
    const int steps = static_cast<int>(std::clamp(std::ceil(wanted), 1.0, 32.0));
    for (int i = 1; i < steps; ++i) found.push_back(start + (end - start) * i / steps);
    if (end > start) found.push_back(end);
  }
  return found;
}

Transform Spine::placement(double s) const {
  const Rib at = rib(s);
  return placed(at.centre, -perpendicular(at.normal));
}

}  // namespace tendril::sim
