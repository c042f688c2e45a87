#include "raster/src/prepare/texture_filter.h"

#include <algorithm>
#include <cmath>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {
namespace {

// Keeps a row to seven samples.
constexpr double kLeastSpacing = 1.0 / 7;
constexpr double kLeastNarrowing = 0.21;

// The texels of the next size that take nothing from outside the range.
TexelRange halved(const TexelRange& range) {
  const int count = (range.count + 1) / 2;
  return {count, (range.from * count + range.count - 1) / range.count,
          range.to * count / range.count};
}

// As in browsers, nothing is halved down to half size. Beyond, each size fades into the next before
// it comes to two texels for a pixel, where it would shimmer.
float halvings_for(double texels_per_px, TexelRange range) {
  int whole = 0;
  for (double from = 2, to = 2.5;; from = 1.4, to = 1.9, ++whole) {
    const TexelRange next = halved(range);
    if (!(texels_per_px > from) || range.count == 1 || next.from >= next.to)
      return static_cast<float>(whole);
    if (texels_per_px < to) {
      const long parts = std::lround((texels_per_px - from) / (to - from) * 256);
      return static_cast<float>(whole * 256 + parts) / 256;
    }
    texels_per_px /= 2;
    range = next;
  }
}

TexelAxis make_axis(TexelRange range, int halvings, Beyond beyond, bool smoothing,
                    bool filters_past_part) {
  if (halvings == 0 && filters_past_part) range = {range.count, 0, range.count};
  for (int i = 0; i < halvings; ++i) range = halved(range);
  const float extent = static_cast<float>(range.count) * kTexelUnits;
  const float last = static_cast<float>(range.to) * kTexelUnits - (smoothing ? kTexelUnits : 1);
  return {beyond, extent, 1 / extent, static_cast<float>(range.from) * kTexelUnits,
          beyond == Beyond::kRepeat ? extent : last};
}

}  // namespace

Footprint Footprint::of(Point u_per_px, Point v_per_px) {
  const Point texels{length(u_per_px), length(v_per_px)};
  const double slant = dot(u_per_px, v_per_px) / (texels.x * texels.y);
  return {texels, std::isfinite(slant) ? slant : 0};
}

TextureSource::TextureSource(const TextureData& whole, Beyond u, Beyond v, bool smooth)
    : texture(&whole),
      beyond_u(u),
      beyond_v(v),
      smoothing(smooth),
      columns{whole.texels().size().width, 0, whole.texels().size().width},
      rows{whole.texels().size().height, 0, whole.texels().size().height} {}

Filter TextureSource::filter_for(const Footprint& footprint) const {
  const double longest = std::max(footprint.texels.x, footprint.texels.y);
  if (!smoothing || !(longest > 2)) return {};
  // A slanted footprint is a smaller upright one, swept along a diagonal.
  const double narrowing = std::sqrt(
      std::clamp(2 * (1 - std::abs(footprint.slant)), kLeastNarrowing * kLeastNarrowing, 1.0));
  Filter filter{halvings_for(footprint.texels.x * narrowing, columns),
                halvings_for(footprint.texels.y * narrowing, rows)};
  const double swept = std::sqrt(1 - narrowing * narrowing);
  const double gap_texels = std::max({0.7 * longest * narrowing, 1.0, 4 - longest});
  if (gap_texels < longest * swept) {
    const auto share = [&](double texels, int count) {
      return static_cast<float>(std::min(texels * swept / count, 1.0));
    };
    filter.spacing = static_cast<float>(std::max(gap_texels / (longest * swept), kLeastSpacing));
    filter.row_u = share(footprint.texels.x, columns.count);
    filter.row_v = share(footprint.texels.y, rows.count) * (footprint.slant < 0 ? -1.0F : 1.0F);
  }
  return filter;
}

Sampler TextureSource::sampler(MipLevel level) const {
  const Texels& texels = texture->texels(level);
  return {texels.row(0),
          texels.stride(),
          !smoothing,
          texels.opaque() && beyond_u != Beyond::kTransparent && beyond_v != Beyond::kTransparent,
          make_axis(columns, level.x, beyond_u, smoothing, filters_past_part),
          make_axis(rows, level.y, beyond_v, smoothing, filters_past_part)};
}

std::span<const Tap> TextureSource::taps(const Filter& filter, const Sampler& base,
                                         Taps& room) const {
  // Of the four sizes around the one wanted, the three nearest.
  const auto [x, y] = filter.largest_size();
  const float past_x = filter.halvings_u - static_cast<float>(x);
  const float past_y = filter.halvings_v - static_cast<float>(y);
  const std::pair<MipLevel, float> sizes[] = {
      {{x, y}, 1 - std::max(past_x, past_y)},
      {past_x > past_y ? MipLevel{x + 1, y} : MipLevel{x, y + 1}, std::abs(past_x - past_y)},
      {{x + 1, y + 1}, std::min(past_x, past_y)}};
  const int reach = std::min(static_cast<int>(std::ceil(0.5F / filter.spacing - 0.5F)), 3);

  Tap* out = room.data();
  double total = 0;
  int given = 0;
  for (const auto& [level, share] : sizes) {
    if (share == 0) continue;
    const Sampler own = sampler(level);
    const float scale_u = own.u.extent / base.u.extent;
    const float scale_v = own.v.extent / base.v.extent;
    for (int i = -reach; i <= reach; ++i) {
      // Each sample stands in the middle of its stretch of the row.
      const float from = std::max((static_cast<float>(i) - 0.5F) * filter.spacing, -0.5F);
      const float to = std::min((static_cast<float>(i) + 0.5F) * filter.spacing, 0.5F);
      const float along = (from + to) / 2;
      total += share * std::max(to - from, 0.0F);
      const int weight = std::min(static_cast<int>(std::lround(total * 65535)), 65535) - given;
      given += weight;
      if (weight == 0) continue;
      *out++ = {own,
                scale_u,
                scale_v,
                base.edge() * (1 - scale_u) + along * filter.row_u * own.u.extent,
                base.edge() * (1 - scale_v) + along * filter.row_v * own.v.extent,
                static_cast<std::uint16_t>(weight)};
    }
  }
  return {room.data(), out};
}

}  // namespace tendril::raster
