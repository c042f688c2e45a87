#pragma once

#include <tendril/raster/color.h>

#include <cstdint>
#include <span>

namespace tendril::raster {

// No early exit, so that the loop vectorises.
inline bool all_opaque(std::span<const Color> pixels) {
  std::uint8_t alpha = 255;
  for (const Color& pixel : pixels) alpha &= pixel.a;
  return alpha == 255;
}

}  // namespace tendril::raster
