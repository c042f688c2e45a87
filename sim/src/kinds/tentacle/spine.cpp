#include "sim/src/kinds/tentacle/spine.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {

namespace {

// Where `sample_evenly` gives that value of these, which rise.
double place_among(std::span<const double> values, double value) {
  const auto after = std::upper_bound(values.begin() + 1, values.end() - 1, value);
  const double index =
      static_cast<double>(after - values.begin() - 1) + (value - after[-1]) / (*after - after[-1]);
  return std::clamp(index / static_cast<double>(values.size() - 1), 0.0, 1.0);
}

}  // namespace

Stripes::Stripes(double length_px, std::span<const double> widths_px) : whole_px_(length_px) {
  constexpr int kSteps = 128;
  constexpr double kThinnestShare =
      0.04;  // or a tip that ends in a point would have no end of them
  const double widest_px = widths_px.empty() ? 0 : std::ranges::max(widths_px);
  if (widest_px <= 0) return;
  fractions_ = {0};
  for (int i = 0; i < kSteps; ++i) {
    const double thinness =
        std::max(sample_evenly(widths_px, (i + 0.5) / kSteps) / widest_px, kThinnestShare);
    fractions_.push_back(fractions_.back() + length_px / kSteps / thinness);
  }
  whole_px_ = fractions_.back();
  for (double& fraction : fractions_) fraction /= whole_px_;
}

double Stripes::fraction_at(double share) const {
  return fractions_.empty() ? share : sample_evenly(fractions_, share);
}

double Stripes::share_at(double fraction) const {
  return fractions_.empty() ? fraction : place_among(fractions_, fraction);
}

double Spine::share_at(double s) const { return shares_.empty() ? s : sample_evenly(shares_, s); }

double Spine::s_at(double share) const {
  return shares_.empty() ? std::min(share, 1.0) : place_among(shares_, share);
}

Spine::Spine(std::span<const Point> points, std::span<const double> widths_px,
             std::span<const double> shares, const Stripes& stripes)
    : knots_(points.size() + 2), shares_(shares), stripes_(stripes) {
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
      stripes_.fraction_at(share_at(s)) * stripes_.whole_px()};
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
