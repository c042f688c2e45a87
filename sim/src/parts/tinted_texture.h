// A constant tint is baked into a texture when it loads. An animated one goes on the vertices of a
// quad, so that the texture stays the same from frame to frame.

#pragma once

#include <tendril/raster/canvas.h>

#include "sim/src/fields/settings.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {

inline constexpr Key<Color> kTint = Field("tint", "white", "Multiplies the texture's colours.");

inline Color baked_tint(const Settings& settings) {
  return settings.animated(kTint) ? kWhite : settings.get(kTint);
}

// Covers `area` with the part of a texture from `uv.low` to `uv.high`.
inline Mesh tinted_quad(const Bounds& area, const Bounds& uv, Color tint) {
  const auto corners = [](const Bounds& box) {
    return std::vector<Point>{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
  };
  return {corners(area), {0, 1, 2, 0, 2, 3}, std::vector(4, tint), corners(uv)};
}

}  // namespace tendril::sim
