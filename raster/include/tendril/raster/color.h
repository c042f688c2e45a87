#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tendril {

// 8-bit sRGB with straight (not premultiplied) alpha.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Color&) const = default;
};

// A CSS colour: hex, rgb(), hsl() or a name. Empty if `text` is none of them.
std::optional<Color> parse_color(std::string_view text);

}  // namespace tendril
