#include "sim/src/view/ripples.h"

#include "sim/src/geometry/angles.h"

namespace tendril::sim {

// Three waves that never line up. As on water seen from the side, they are short and low at the far
// shore and grow towards the eye. Each repeats a whole number of times in a cycle, for loops.
Ripple ripple_of(const Mirror& mirror, const Transform& to_px, const Bounds& surface_px,
                 int picture_rows) {
  const auto row_at = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, -picture_rows, 2 * picture_rows));
  };
  const double scale = largest_stretch(to_px);
  const Transform from_px = to_px.inverse().value_or(Transform{});
  const double middle_x = (surface_px.low.x + surface_px.high.x) / 2;
  Ripple ripple{row_at(std::floor(surface_px.low.y))};
  for (int y = ripple.top; y < row_at(std::ceil(surface_px.high.y)); ++y) {
    const double out =
        std::abs(from_px({middle_x, y + 0.5}).y - mirror.line_y) / mirror.wavelength_px;
    const double waves = 4 * std::sqrt(out + 0.5);
    const double height_px =
        std::min(mirror.ripple_px * scale * out / (out + 1.5), Ripple::kMostShift);
    // A wave too short for the rows to show would only flicker.
    const double waves_per_row = 8 / (waves * mirror.wavelength_px * scale);
    const auto resolved = [&](double frequency) {
      return std::clamp(1.5 - 5 * frequency * waves_per_row, 0.0, 1.0);
    };
    const double slow = resolved(0.43) * wave(0.43 * waves - mirror.cycles);
    const double middling = resolved(1) * wave(waves - 2 * mirror.cycles + 0.15 * slow + 0.3);
    const double quick = resolved(2.31) * wave(2.31 * waves + 3 * mirror.cycles + 0.6);
    ripple.shifts.push_back(Point{0.3 * slow + 0.45 * middling + 0.24 * quick,
                                  0.35 * slow - 0.25 * middling + 0.3 * quick} *
                            height_px);
  }
  return ripple;
}

}  // namespace tendril::sim
