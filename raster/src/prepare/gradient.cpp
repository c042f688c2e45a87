#include "raster/src/prepare/gradient.h"

#include <limits>

#include "raster/src/prepare/ramps.h"

namespace tendril::raster {
namespace {

void add_segments(std::span<const ColorStop> stops, std::vector<GradientSegment>& segments) {
  const std::size_t first = segments.size();
  const auto offset = [&](std::size_t i) { return static_cast<float>(stops[i].offset); };
  const auto add_flat = [&](std::size_t i) {
    segments.push_back({offset(i), 0, 0, stops[i].color, stops[i].color});
  };
  // A segment keeps its end colours beyond its ends, so only a hard stop there needs one more.
  const std::size_t last = stops.size() - 1;
  constexpr float kHard = 1e-12F;
  if (last == 0 || offset(1) - offset(0) < kHard) add_flat(0);
  for (std::size_t i = 0; i < last; ++i) {
    const float span = offset(i + 1) - offset(i);
    if (span < kHard) continue;
    segments.push_back({offset(i), offset(i), 1 / span, stops[i].color, stops[i + 1].color});
  }
  if (last > 0 && offset(last) - offset(last - 1) < kHard) add_flat(last);
  segments[first].from = -std::numeric_limits<float>::infinity();
  segments.push_back({.from = std::numeric_limits<float>::infinity()});
}

}  // namespace

Shading shade_gradient(const GradientRecord& gradient, std::span<const ColorStop> stops,
                       const Transform& to_local, Anchor anchor,
                       std::vector<GradientSegment>& segments) {
  const Point axis = within_reach(gradient.to - gradient.from);
  const double growth = gradient.to_radius - gradient.from_radius;
  const bool conic = gradient.kind == GradientKind::kConic;
  if (stops.empty() || (!conic && axis == Point{} && growth == 0)) return SolidShading{};

  GradientShading shading{
      .anchor = anchor, .radial = gradient.kind == GradientKind::kRadial, .conic = conic};
  shading.opaque = std::ranges::all_of(stops, [](const auto& stop) { return stop.color.a == 255; });
  Transform from_px = Transform::translation(-gradient.from) * to_local;
  if (conic) from_px = Transform::rotation(-gradient.angle) * from_px;
  const auto [x, y] = slopes_of(from_px, anchor);
  if (conic) {
    shading.u = x.narrowed();
    shading.v = y.narrowed();
  } else if (shading.radial) {
    // Lengths are made about 1, so that their squares fit a float.
    const double shrink = 1 / std::max({length(axis), gradient.from_radius, gradient.to_radius});
    const Point motion = axis * shrink;
    const double squared_term = dot(motion, motion) - (growth * shrink) * (growth * shrink);
    const bool touching = std::abs(squared_term) < 1e-9 * dot(motion, motion);
    shading.u = x.scaled(shrink).narrowed();
    shading.v = y.scaled(shrink).narrowed();
    shading.cone = {static_cast<float>(motion.x), static_cast<float>(motion.y),
                    static_cast<float>(gradient.from_radius * shrink),
                    static_cast<float>(growth * shrink),
                    touching ? 0 : static_cast<float>(squared_term)};
  } else {
    const Point along = axis / dot(axis, axis);
    const Slope t{x.at_anchor * along.x + y.at_anchor * along.y,
                  x.per_px * along.x + y.per_px * along.y};
    const double span = stops.back().offset - stops.front().offset;
    if (shading.opaque && stops.size() == 2 && span > 0) {
      const Slope weight = Slope{t.at_anchor - stops[0].offset, t.per_px}.scaled(32768 / span);
      return TwoColorShading{anchor, weight.narrowed(), premultiplied(stops[0].color),
                             premultiplied(stops[1].color)};
    }
    shading.u = t.narrowed();
  }
  shading.first_segment = static_cast<std::uint32_t>(segments.size());
  add_segments(stops, segments);
  shading.segment_count = static_cast<std::uint32_t>(segments.size()) - shading.first_segment - 1;
  return shading;
}

}  // namespace tendril::raster
