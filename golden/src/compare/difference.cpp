#include "golden/src/compare/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "support/src/hash.h"

namespace tendril {
namespace {

int levels_between(Color a, Color b) {
  return std::max(std::max(std::abs(a.r - b.r), std::abs(a.g - b.g)),
                  std::max(std::abs(a.b - b.b), std::abs(a.a - b.a)));
}

bool is_masked(int x, int y, const Tolerance& tolerance) {
  return std::ranges::any_of(tolerance.masks, [&](const PixelRect& mask) {
    return x >= mask.x && y >= mask.y && std::int64_t{x} - mask.x < mask.width &&
           std::int64_t{y} - mask.y < mask.height;
  });
}

// Calls visit(x, y, levels) for each pixel that both pictures have and that counts as different.
template <typename Visit>
void for_each_difference(const Image& a, const Image& b, const Tolerance& tolerance,
                         const Visit& visit) {
  const int width = std::min(a.width(), b.width());
  for (int y = 0; y < std::min(a.height(), b.height()); ++y) {
    const Color* row_a = &a.pixels()[std::size_t{1} * y * a.width()];
    const Color* row_b = &b.pixels()[std::size_t{1} * y * b.width()];
    if (std::memcmp(row_a, row_b, sizeof(Color) * width) == 0) continue;
    for (int x = 0; x < width; ++x) {
      if (std::bit_cast<std::uint32_t>(row_a[x]) == std::bit_cast<std::uint32_t>(row_b[x]))
        continue;
      const int levels = levels_between(row_a[x], row_b[x]);
      if (levels > tolerance.levels && !is_masked(x, y, tolerance)) visit(x, y, levels);
    }
  }
}

std::string css(Color c) { return fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.r, c.g, c.b, c.a); }

// A step for each doubling.
Color heat(int levels) {
  constexpr Color kSteps[] = {{64, 160, 255}, {128, 128, 255}, {192, 96, 255}, {255, 64, 224},
                              {255, 64, 128}, {255, 96, 64},   {255, 176, 48}, {255, 255, 96}};
  return kSteps[std::bit_width(static_cast<unsigned>(levels) | 1U) - 1];
}

// Few shades, so that it compresses quickly.
Color dimmed(Color c) {
  const auto grey = static_cast<std::uint8_t>(((c.r + 2 * c.g + c.b) * c.a >> 14) * 5);
  return {grey, grey, grey};
}

}  // namespace

std::optional<std::string> find_mismatch(const Image& expected, const Image& actual,
                                         const Tolerance& tolerance) {
  if (expected.size() != actual.size()) {
    return fmt::format("the size differs: expected {}x{}, got {}x{}", expected.width(),
                       expected.height(), actual.width(), actual.height());
  }
  struct Pixel {
    int x = 0;
    int y = 0;
  };
  std::int64_t count = 0;
  int most_levels = 0;
  Pixel worst;
  Pixel low{actual.width(), actual.height()};
  Pixel high;
  for_each_difference(expected, actual, tolerance, [&](int x, int y, int levels) {
    ++count;
    low = {std::min(low.x, x), std::min(low.y, y)};
    high = {std::max(high.x, x), y};
    if (levels <= most_levels) return;
    most_levels = levels;
    worst = {x, y};
  });
  if (count <= tolerance.pixels) return std::nullopt;
  const std::string allowance =
      tolerance.levels == 0 && tolerance.pixels == 0
          ? ""
          : fmt::format(" (allowed: {} off by more than {})", tolerance.pixels, tolerance.levels);
  return fmt::format(
      "{} {} by up to {} level{}{}, within {},{},{},{}; at ({}, {}) expected {}, got {}", count,
      count == 1 ? "pixel differs" : "pixels differ", most_levels, most_levels == 1 ? "" : "s",
      allowance, low.x, low.y, high.x - low.x + 1, high.y - low.y + 1, worst.x, worst.y,
      css(expected.at(worst.x, worst.y)), css(actual.at(worst.x, worst.y)));
}

Image golden::difference_picture(const Image& expected, const Image& actual,
                                 const Tolerance& tolerance) {
  Image picture(
      {std::max(expected.width(), actual.width()), std::max(expected.height(), actual.height())},
      heat(255));
  const int shared_width = std::min(expected.width(), actual.width());
  for (int y = 0; y < std::min(expected.height(), actual.height()); ++y) {
    std::ranges::transform(
        expected.pixels().subspan(std::size_t{1} * y * expected.width(), shared_width),
        &picture.at(0, y), [](Color c) { return dimmed(c); });
  }
  for_each_difference(expected, actual, tolerance,
                      [&](int x, int y, int levels) { picture.at(x, y) = heat(levels); });
  return picture;
}

std::uint64_t golden::pixel_hash(const Image& image) {
  Hasher hasher;
  hasher.add(image.size());
  hasher.add_all(image.pixels());
  return hasher.value();
}

}  // namespace tendril
