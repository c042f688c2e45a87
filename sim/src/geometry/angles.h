// Scenes give angles in degrees, clockwise from +x.

#pragma once

#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "support/src/portable_math.h"

namespace tendril::sim {

constexpr double to_radians(double degrees) { return degrees * (portable::kPi / 180); }
constexpr double to_degrees(double radians) { return radians * (180 / portable::kPi); }

// A unit vector; exact at right angles.
inline Point direction(double degrees) {
  const double quarters = std::floor(degrees / 90);
  const double rest = to_radians(degrees - 90 * quarters);
  Point unit{portable::cos(rest), portable::sin(rest)};
  for (int i = static_cast<int>(quarters - 4 * std::floor(quarters / 4)); i > 0; --i) {
    unit = perpendicular(unit);
  }
  return unit;
}

// Takes the origin to `at`, and +x along the unit vector `forward`.
constexpr Transform placed(Point at, Point forward) {
  return {forward.x, forward.y, -forward.y, forward.x, at.x, at.y};
}

inline Transform rotation(double degrees) { return placed({}, direction(degrees)); }

inline Point unit_or(Point vector, Point fallback) {
  const double size = length(vector);
  return size > 1e-9 ? vector / size : fallback;
}

// From -1 to 1 and back, once for each whole number of `turns`, however many have passed.
inline double wave(double turns) { return portable::sin(portable::kTau * std::fmod(turns, 1.0)); }

// Into [0, period).
inline double wrapped(double value, double period) {
  const double rest = std::fmod(value, period);
  return rest >= 0 ? rest : rest + period < period ? rest + period : 0;
}

}  // namespace tendril::sim
