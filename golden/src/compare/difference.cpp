#include "golden/src/compare/difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "golden/src/compare/antialiasing.h"
#include "raster/src/color/css_color.h"
#include "support/src/hash.h"

namespace tendril::golden {
namespace {

// Both loops are plain enough for the compiler to vectorise. `gaps` is scratch for a row.
void measure_row(const Color* a, const Color* b, int width, int allowed, std::uint32_t* gaps,
                 std::uint8_t* levels) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(a);
  const auto* second = reinterpret_cast<const std::uint8_t*>(b);
  auto* gap_bytes = reinterpret_cast<std::uint8_t*>(gaps);
  for (int i = 0; i < 4 * width; ++i) {
    const std::uint8_t p = first[i];
    const std::uint8_t q = second[i];
    gap_bytes[i] = (p > q ? p : q) - (p > q ? q : p);
  }
  for (int x = 0; x < width; ++x) {
    std::uint8_t most = 0;
    for (int shift = 0; shift < 32; shift += 8) {
      const auto gap = static_cast<std::uint8_t>(gaps[x] >> shift);
      most = gap > most ? gap : most;
    }
    levels[x] = most > allowed ? most : 0;
  }
}

// A level is 257 steps of 16 bits, and a part of one counts as a whole.
void measure_deep_row(const std::uint16_t* a, const std::uint16_t* b, int width, int allowed,
                      std::uint8_t* levels) {
  for (int x = 0; x < width; ++x) {
    int most = 0;
    for (int i = 4 * x; i < 4 * x + 4; ++i)
      most = std::max(most, (std::abs(a[i] - b[i]) + 256) / 257);
    levels[x] = static_cast<std::uint8_t>(most > allowed ? most : 0);
  }
}

bool are_deep(Picture a, Picture b) { return !a.deep_samples.empty() && !b.deep_samples.empty(); }

// Calls visit(y, levels) for each row that both pictures have and that is not the same in them.
// `levels` says how far off each pixel is, or 0 if it does not count as different. Whole rows go
// without a branch, since differences are scattered unpredictably.
template <typename Visit>
void measure_rows(Picture first, Picture second, const Tolerance& tolerance, const Visit& visit) {
  const Image& a = first.image;
  const Image& b = second.image;
  const int width = std::min(a.width(), b.width());
  std::vector<std::uint32_t> gaps(width);
  std::vector<std::uint8_t> row(width);
  std::uint8_t* levels = row.data();
  for (int y = 0; y < std::min(a.height(), b.height()); ++y) {
    const std::size_t start_a = std::size_t{1} * y * a.width();
    const std::size_t start_b = std::size_t{1} * y * b.width();
    if (are_deep(first, second)) {
      measure_deep_row(&first.deep_samples[4 * start_a], &second.deep_samples[4 * start_b], width,
                       tolerance.levels, levels);
    } else {
      const Color* row_a = &a.pixels()[start_a];
      const Color* row_b = &b.pixels()[start_b];
      if (std::memcmp(row_a, row_b, sizeof(Color) * width) == 0) continue;
      measure_row(row_a, row_b, width, tolerance.levels, gaps.data(), levels);
    }
    for (const PixelRect& mask : tolerance.masks) {
      if (y < mask.y || std::int64_t{y} - mask.y >= mask.height || mask.width <= 0) continue;
      const auto column = [&](std::int64_t x) {
        return levels + std::clamp<std::int64_t>(x, 0, width);
      };
      std::fill(column(mask.x), column(std::int64_t{mask.x} + mask.width), 0);
    }
    visit(y, std::span<const std::uint8_t>(row));
  }
}

// Likewise, without the anti-aliasing if that is to be ignored.
template <typename Visit>
void for_each_changed_row(Picture first, Picture second, const Tolerance& tolerance,
                          const Visit& visit) {
  const Image& image = first.image;
  if (!tolerance.ignore_antialiasing || image.size() != second.image.size()) {
    return measure_rows(first, second, tolerance, visit);
  }
  std::vector<std::uint8_t> all(image.pixels().size());
  const auto row = [&](int y) {
    return std::span(all).subspan(std::size_t{1} * y * image.width(), image.width());
  };
  measure_rows(first, second, tolerance,
               [&](int y, const auto& levels) { std::ranges::copy(levels, row(y).begin()); });
  forgive_antialiasing(image, second.image, all);
  for (int y = 0; y < image.height(); ++y) visit(y, row(y));
}

std::string color_at(Picture picture, int x, int y, bool deep) {
  if (!deep) return raster::hex_of(picture.image.at(x, y), raster::HexAlpha::kAlways);
  const std::uint16_t* c =
      &picture.deep_samples[4 * (std::size_t{1} * y * picture.image.width() + x)];
  return fmt::format("#{:04x}{:04x}{:04x}{:04x}", c[0], c[1], c[2], c[3]);
}

// By levels: a step for each doubling.
constexpr std::array<Color, 256> kHeat = [] {
  constexpr Color kSteps[] = {{64, 160, 255}, {128, 128, 255}, {192, 96, 255}, {255, 64, 224},
                              {255, 64, 128}, {255, 96, 64},   {255, 176, 48}, {255, 255, 96}};
  std::array<Color, 256> heat{};
  for (unsigned levels = 1; levels < heat.size(); ++levels)
    heat[levels] = kSteps[std::bit_width(levels) - 1];
  return heat;
}();

// Few shades, so that it compresses quickly. In whole words, which the compiler vectorises.
void dim_row(const Color* from, int width, Color* to) {
  for (int x = 0; x < width; ++x) {
    std::uint32_t word = 0;
    std::memcpy(&word, from + x, sizeof word);
    const std::uint32_t light = (word & 255U) + (word >> 7 & 510U) + (word >> 16 & 255U);
    word = (light * (word >> 24) >> 14) * 0x050505U | 0xff000000U;
    std::memcpy(static_cast<void*>(to + x), &word, sizeof word);
  }
}

}  // namespace

std::optional<std::string> describe_mismatch(Picture expected, Picture actual,
                                             const Tolerance& tolerance) {
  const PixelSize size = actual.image.size();
  if (expected.image.size() != size) {
    return fmt::format("the size differs: expected {}x{}, got {}x{}", expected.image.width(),
                       expected.image.height(), size.width, size.height);
  }
  struct Pixel {
    int x = 0;
    int y = 0;
  };
  std::int64_t count = 0;
  int most_levels = 0;
  Pixel worst;
  Pixel low{size.width, size.height};
  Pixel high;
  for_each_changed_row(expected, actual, tolerance, [&](int y, const auto& levels) {
    int differing = 0;
    std::uint8_t most = 0;
    for (const std::uint8_t off : levels) {
      differing += off != 0 ? 1 : 0;
      most = off > most ? off : most;
    }
    if (differing == 0) return;
    count += differing;
    const int first = std::find_if(levels.begin(), levels.end(), std::identity{}) - levels.begin();
    const int end = levels.rend() - std::find_if(levels.rbegin(), levels.rend(), std::identity{});
    low = {std::min(low.x, first), std::min(low.y, y)};
    high = {std::max(high.x, end - 1), y};
    if (most <= most_levels) return;
    most_levels = most;
    worst = {static_cast<int>(std::ranges::find(levels, most) - levels.begin()), y};
  });
  if (count <= tolerance.pixels) return std::nullopt;
  const bool deep = are_deep(expected, actual);
  const std::string allowance =
      tolerance.levels == 0 && tolerance.pixels == 0
          ? ""
          : fmt::format(" (allowed: {} off by more than {})", tolerance.pixels, tolerance.levels);
  return fmt::format(
      "{} {} by up to {} level{}{}, within {},{},{},{}; at ({}, {}) expected {}, got {}", count,
      count == 1 ? "pixel differs" : "pixels differ", most_levels, most_levels == 1 ? "" : "s",
      allowance, low.x, low.y, high.x - low.x + 1, high.y - low.y + 1, worst.x, worst.y,
      color_at(expected, worst.x, worst.y, deep), color_at(actual, worst.x, worst.y, deep));
}

Image difference_picture(Picture expected_picture, Picture actual_picture,
                         const Tolerance& tolerance) {
  const Image& expected = expected_picture.image;
  const Image& actual = actual_picture.image;
  Image picture(
      {std::max(expected.width(), actual.width()), std::max(expected.height(), actual.height())},
      kHeat[255]);
  const int shared_width = std::min(expected.width(), actual.width());
  for (int y = 0; y < std::min(expected.height(), actual.height()); ++y) {
    dim_row(&expected.pixels()[std::size_t{1} * y * expected.width()], shared_width,
            &picture.at(0, y));
  }
  for_each_changed_row(expected_picture, actual_picture, tolerance, [&](int y, const auto& levels) {
    Color* row = &picture.at(0, y);
    for (const std::uint8_t off : levels) {
      *row = *(off != 0 ? &kHeat[off] : row);
      ++row;
    }
  });
  return picture;
}

std::uint64_t pixel_hash(const Image& image) {
  Hasher hasher;
  hasher.add(image.size());
  hasher.add_all(image.pixels());
  return hasher.value();
}

}  // namespace tendril::golden
