// A pixel inside the rasterizer: R, G, B, A bytes in memory order, with premultiplied alpha.

#pragma once

#include <tendril/raster/color.h>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace tendril::raster {

static_assert(std::endian::native == std::endian::little);

using Pixel = std::uint32_t;

constexpr unsigned channel(Pixel pixel, int index) { return (pixel >> (8 * index)) & 255U; }
constexpr unsigned alpha_of(Pixel pixel) { return pixel >> 24; }

// a * b / 255, correctly rounded.
constexpr unsigned scale255(unsigned a, unsigned b) { return ((a * b + 128) * 257) >> 16; }

constexpr Pixel premultiplied(Color color) {
  return scale255(color.r, color.a) | scale255(color.g, color.a) << 8 |
         scale255(color.b, color.a) << 16 | Pixel{color.a} << 24;
}

// Premultiplying the result gives `pixel` back.
constexpr Color straight(Pixel pixel) {
  const unsigned alpha = alpha_of(pixel);
  if (alpha == 255) return std::bit_cast<Color>(pixel);
  if (alpha == 0) return {0, 0, 0, 0};
  const auto undo = [&](int index) {
    return static_cast<std::uint8_t>(
        std::min((channel(pixel, index) * 255 + alpha / 2) / alpha, 255U));
  };
  return {undo(0), undo(1), undo(2), static_cast<std::uint8_t>(alpha)};
}

}  // namespace tendril::raster
