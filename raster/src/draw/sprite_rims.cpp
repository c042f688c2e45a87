#include "raster/src/draw/sprite_rims.h"

#include <algorithm>

#include "raster/src/kernels/edges.h"

namespace tendril::raster {
namespace {

constexpr std::int32_t area_of(int coverage) { return (coverage * kFullArea + 127) / 255; }

// start + (to - from) * share, kept a valid colour. `share` is in 256ths.
Pixel moved(Pixel start, Pixel from, Pixel to, int share) {
  const auto level = [&](int c, int most) {
    const int change = static_cast<int>(channel(to, c)) - static_cast<int>(channel(from, c));
    return std::clamp(static_cast<int>(channel(start, c)) + ((change * share + 128) >> 8), 0, most);
  };
  const int alpha = level(3, 255);
  return level(0, alpha) | level(1, alpha) << 8 | level(2, alpha) << 16 |
         static_cast<Pixel>(alpha) << 24;
}

}  // namespace

void SpriteRims::reserve(int width) {
  forget(known_box_);
  known_box_ = {};
  rims_buffer_.reserve(width);
  known_buffer_.reserve(width);
  touches_.reserve(width);
}

void SpriteRims::start(const PixelBox& band) {
  forget(known_box_);
  known_box_ = {};
  rims_ = rims_buffer_.over(band);
  known_ = known_buffer_.over(band);
}

void SpriteRims::forget(const PixelBox& box) {
  const PixelBox known = overlap(box, known_box_);
  if (known.empty()) return;
  for (int y = known.top; y < known.bottom; ++y)
    std::fill_n(known_.at(known.left, y), known.width(), 0);
}

void SpriteRims::before_painting(std::span<const Span> spans, ConvexShape& sprite,
                                 const Plane<Pixel>& pixels) {
  Touch* out = touches_.data();
  for (const Span& span : spans) {
    if (span.coverage == nullptr) continue;
    for (int x = span.left; x < span.right; ++x) {
      std::uint8_t& coverage = span.coverage[x - span.left];
      if (coverage == 0 || coverage == 255) continue;
      Pixel& pixel = *pixels.at(x, span.y);
      const bool meets = *known_.at(x, span.y) != 0 && rims_.at(x, span.y)->shown == pixel;
      if (meets) pixel = meet(*rims_.at(x, span.y), sprite.points_in(x, span.y), coverage);
      *out++ = {static_cast<std::int16_t>(x), static_cast<std::int16_t>(span.y), coverage, meets,
                pixel};
    }
  }
  touch_count_ = out - touches_.data();
}

// Adds a part to the rim, and gives the mean colour that was in that part.
Pixel SpriteRims::meet(Rim& rim, const PixelPoints& points, std::uint8_t& coverage) {
  const std::int32_t earlier = rim.covered.area;
  const std::int32_t shared = rim.covered.area_shared_with({points, area_of(coverage)});
  // Parts that fill the pixel must do so after rounding too.
  if (shared <= area_of(1) && std::abs(earlier + area_of(coverage) - kFullArea) <= area_of(2)) {
    coverage =
        static_cast<std::uint8_t>(std::max(255 - (earlier * 255 + kFullArea / 2) / kFullArea, 0));
    rim.covered = {kAllPoints, kFullArea};
    return rim.under;
  }
  rim.covered.add({points, area_of(coverage)}, shared);
  const std::int64_t share =
      std::int64_t{256} * shared * kFullArea / (std::int64_t{earlier} * area_of(coverage));
  return moved(rim.under, rim.under, rim.shown, static_cast<int>(share));
}

void SpriteRims::after_painting(ConvexShape& sprite, const Plane<Pixel>& pixels) {
  for (const auto& [x, y, coverage, meets_a_rim, ground] :
       std::span(touches_.data(), touch_count_)) {
    Pixel& pixel = *pixels.at(x, y);
    Rim& rim = *rims_.at(x, y);
    if (meets_a_rim) {
      rim.shown = pixel = moved(rim.shown, ground, pixel, 256);
    } else if (pixel != ground) {
      rim = {{sprite.points_in(x, y), area_of(coverage)}, ground, pixel};
      *known_.at(x, y) = 1;
      known_box_ = around(known_box_, {x, y, x + 1, y + 1});
    }
  }
}

}  // namespace tendril::raster
