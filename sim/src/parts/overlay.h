#pragma once

#include <tendril/raster/canvas.h>

#include "raster/src/geometry/vector_math.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {

inline constexpr Color kMovingOverlay = rgb(0x5cf2c4);
inline constexpr Color kFixedOverlay = rgb(0x7aa8ff);
inline constexpr Color kJointOverlay = rgb(0xffe066);

// A line of the same width in the picture at any zoom.
inline void trace(Canvas& canvas, const Path& path, Color color) {
  canvas.stroke(
      path, color,
      {.width = 1.5 / largest_stretch(canvas.current_transform()), .join = LineJoin::kRound});
}

}  // namespace tendril::sim
