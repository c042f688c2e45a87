#pragma once

#include <tendril/raster/paint.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace tendril::runtime {

// Red, green, blue and straight alpha, from 0 to 1.
using Tint = std::array<float, 4>;

inline Tint tint_of(Color color) {
  return {color.r / 255.0F, color.g / 255.0F, color.b / 255.0F, color.a / 255.0F};
}

inline Color color_of(const Tint& tint, bool premultiplied) {
  const auto level = [](float share) {
    return static_cast<std::uint8_t>(static_cast<int>(510 * std::clamp(share, 0.0F, 1.0F) + 1) / 2);
  };
  const float weight = premultiplied ? tint[3] : 1;
  return {level(tint[0] * weight), level(tint[1] * weight), level(tint[2] * weight),
          level(tint[3])};
}

inline void multiply(Tint& tint, const Tint& by) {
  for (std::size_t i = 0; i < tint.size(); ++i) tint[i] *= by[i];
}

inline Tint mixed(Tint from, const Tint& to, double t) {
  for (std::size_t i = 0; i < from.size(); ++i)
    from[i] += (to[i] - from[i]) * static_cast<float>(t);
  return from;
}

// A hard stop has two colours; `beside` is on the side of it that is wanted.
inline Tint tint_at(std::span<const ColorStop> stops, double offset, double beside) {
  const auto after = std::ranges::upper_bound(stops, beside, {}, &ColorStop::offset);
  if (after == stops.begin()) return tint_of(stops.front().color);
  if (after == stops.end()) return tint_of(stops.back().color);
  const ColorStop& before = after[-1];
  return mixed(tint_of(before.color), tint_of(after->color),
               std::clamp((offset - before.offset) / (after->offset - before.offset), 0.0, 1.0));
}

}  // namespace tendril::runtime
