#pragma once

#include "raster/src/geometry/vector_math.h"
#include "raster/src/kernels/shading.h"

namespace tendril::raster {

// A value that is linear over the picture, before it is narrowed to a Ramp.
struct Slope {
  double at_anchor = 0;
  Point per_px;

  Slope scaled(double factor) const { return {at_anchor * factor, per_px * factor}; }

  // Bounded, so that no kernel meets an infinity.
  Ramp narrowed() const {
    const auto narrow = [](double value) {
      return static_cast<float>(value > -1e18 ? std::min(value, 1e18) : -1e18);
    };
    return {narrow(at_anchor), narrow(per_px.x), narrow(per_px.y)};
  }
};

inline Point centre_of(Anchor anchor) { return {anchor.x + 0.5, anchor.y + 0.5}; }

// The pixel of the picture that is nearest to `px`.
inline Anchor anchor_near(Point px, PixelSize picture) {
  return {static_cast<int>(std::clamp<double>(px.x, 0, picture.width)),
          static_cast<int>(std::clamp<double>(px.y, 0, picture.height))};
}

// The two coordinates that `from_px` gives.
inline std::array<Slope, 2> slopes_of(const Transform& from_px, Anchor anchor) {
  const Point value = from_px(centre_of(anchor));
  return {{{value.x, {from_px.a, from_px.c}}, {value.y, {from_px.b, from_px.d}}}};
}

}  // namespace tendril::raster
