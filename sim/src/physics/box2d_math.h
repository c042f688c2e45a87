// Included before all of Box2D's code, its inline functions too, in place of libm's trigonometry.

#pragma once

// These declare the names that are redefined below, so they must come first.
#include <math.h>

#include <cmath>

#include "support/src/portable_math.h"

namespace tendril::sim {

// Many bodies never turn.
inline float box2d_sin(float radians) {
  return radians == 0 ? 0 : static_cast<float>(portable::sin(radians));
}
inline float box2d_cos(float radians) {
  return radians == 0 ? 1 : static_cast<float>(portable::cos(radians));
}
inline float box2d_atan2(float y, float x) { return static_cast<float>(portable::atan2(y, x)); }

}  // namespace tendril::sim

#define sinf ::tendril::sim::box2d_sin
#define cosf ::tendril::sim::box2d_cos
#define atan2f ::tendril::sim::box2d_atan2
