#pragma once

#include <tendril/raster/paint.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

using tendril::mix;

inline constexpr Color kWhite{255, 255, 255};

constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

inline std::uint8_t to_level(double value) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call per channel
  return static_cast<std::uint8_t>(std::clamp(value, 0.0, 255.0) + 0.5);
}

inline Color mix(Color from, Color to, double t) {
  const auto between = [t](int a, int b) { return to_level(a + (b - a) * t); };
  return {between(from.r, to.r), between(from.g, to.g), between(from.b, to.b),
          between(from.a, to.a)};
}

// Darker below 1 and lighter above.
inline Color lit(Color color, double light) {
  return {to_level(color.r * light), to_level(color.g * light), to_level(color.b * light), color.a};
}

inline Color faded(Color color, double opacity) {
  return {color.r, color.g, color.b, to_level(color.a * opacity)};
}

inline Color opaque(Color color) { return {color.r, color.g, color.b}; }

inline Color tinted(Color color, Color tint) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {times(color.r, tint.r), times(color.g, tint.g), times(color.b, tint.b),
          times(color.a, tint.a)};
}

// The colour at `t`, from 0 to 1, of evenly spaced `colors`.
inline Color ramp(std::span<const Color> colors, double t) {
  const double position = std::clamp(t, 0.0, 1.0) * static_cast<double>(colors.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  if (index + 1 >= colors.size()) return colors.back();
  return mix(colors[index], colors[index + 1], position - static_cast<double>(index));
}

}  // namespace tendril::sim
