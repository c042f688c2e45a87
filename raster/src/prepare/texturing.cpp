#include "raster/src/prepare/texturing.h"

#include <algorithm>
#include <cmath>

namespace tendril::raster {
namespace {

void keep_within(TexelRange& range, double from_texel, double texels) {
  range.from = std::min(static_cast<int>(from_texel), range.count - 1);
  range.to =
      std::clamp(static_cast<int>(std::ceil(from_texel + texels)), range.from + 1, range.count);
}

}  // namespace

TextureSource source_of(const PatternRecord& pattern, const TextureData& texture,
                        const Item& item) {
  const auto beyond = [&](Repeat axis) {
    const bool repeats = pattern.repeat == Repeat::kBoth || pattern.repeat == axis;
    return repeats ? Beyond::kRepeat : Beyond::kTransparent;
  };
  return {texture, beyond(Repeat::kX), beyond(Repeat::kY), item.smoothing};
}

TextureSource source_of(const ImageRecord& image, const TextureData& texture, const Item& item) {
  TextureSource source(texture, Beyond::kClamp, Beyond::kClamp, item.smoothing);
  keep_within(source.columns, image.from_texels.x, image.from_texels.width);
  keep_within(source.rows, image.from_texels.y, image.from_texels.height);
  source.filters_past_part = item.smoothing && !item.sprite_edges;
  return source;
}

Transform placement_of(const ImageRecord& image) {
  const Rect& from = image.from_texels;
  return Transform::translation({image.to.x, image.to.y}) *
         Transform::scaling(image.to.width / from.width, image.to.height / from.height) *
         Transform::translation({-from.x, -from.y});
}

Shading shade_texture(const Transform& texels_to_px, Anchor anchor, Texturing& texturing) {
  const std::optional<Transform> to_texels = texels_to_px.inverse();
  if (!to_texels) return SolidShading{};
  const auto [u, v] = slopes_of(*to_texels, anchor);
  const TextureSource& source = texturing.source;
  const Footprint footprint = Footprint::of(u.per_px, v.per_px);
  texturing.filter = source.filter_for(footprint);
  texturing.enlarged = source.smoothing && footprint.is_enlarged();

  TextureShading shading{.anchor = anchor,
                         .sampler = source.sampler(texturing.filter.largest_size())};
  shading.u =
      texel_ramp(u.scaled(1.0 / source.columns.count), shading.sampler.u, shading.sampler.edge());
  shading.v =
      texel_ramp(v.scaled(1.0 / source.rows.count), shading.sampler.v, shading.sampler.edge());
  shading.only_shifted = source.smoothing && shading.u.per_x == kTexelUnits &&
                         shading.u.per_y == 0 && shading.v.per_x == 0 &&
                         std::abs(shading.u.at_anchor) < 0x1p24F;
  if (shading.only_shifted) shading.u.at_anchor = std::floor(shading.u.at_anchor + 0.5F);
  return shading;
}

std::optional<InkRows> ink_rows_of(const TextureData& texture, const Filter& filter,
                                   const Sampler& sampler) {
  if (sampler.opaque || sampler.v.beyond != Beyond::kClamp) return {};
  const InkExtent& ink = texture.ink();
  const int height = texture.texels().size().height;
  if (ink.least[1] > ink.most[1]) return InkRows{};
  if (8 * (ink.most[1] - ink.least[1] - (ink.gap_to - ink.gap_from)) > 7 * height) return {};
  // How many rows away a sample may feel ink. Clamping takes that any way past the first or last.
  const int halvings = static_cast<int>(std::ceil(filter.halvings_v));
  const double reach =
      (halvings == 0 ? 0.5625 : 2 << halvings) + std::abs(filter.row_v) * height / 2.0;
  const auto rows = [&](int from, int to) {
    const auto v_of = [&](double row) {
      return static_cast<float>(row / height * sampler.v.extent) + sampler.edge();
    };
    return InkRows::Range{from < 2 * reach ? -HUGE_VALF : v_of(from - reach),
                          height - to < 2 * reach ? HUGE_VALF : v_of(to + reach)};
  };
  if (ink.gap_from == ink.gap_to) return InkRows{rows(ink.least[1], ink.most[1] + 1)};
  return InkRows{rows(ink.least[1], ink.gap_from), rows(ink.gap_to, ink.most[1] + 1)};
}

std::optional<Slabs> ink_of(const ImageRecord& image, const Shading& shading,
                            const Texturing& texturing) {
  const auto* textured = std::get_if<TextureShading>(&shading);
  if (textured == nullptr || textured->sampler.opaque || texturing.filter != Filter{}) return {};
  const TextureData& texture = *texturing.source.texture;
  const auto [width, height] = texture.texels().size();
  if (image.from_texels != Rect{0, 0, 1.0 * width, 1.0 * height}) return {};
  const InkExtent& ink = texture.ink();
  if (ink.least[0] > ink.most[0]) return {};

  // In texels from the centre of the first. A filter reaches one further, and rounding a little.
  const auto in_texels = [&](const Ramp& ramp) {
    return Slope{ramp.at_anchor - textured->sampler.edge() - kTexelUnits / 2,
                 {ramp.per_x, ramp.per_y}}
        .scaled(1.0 / kTexelUnits);
  };
  const Slope u = in_texels(textured->u);
  const Slope v = in_texels(textured->v);
  constexpr double kReachTexels = 1.0625;
  const auto is_clear = [&](const Slope& slope, int axis, int count) {
    const double to_corner = (std::abs(slope.per_px.x) + std::abs(slope.per_px.y)) / 2;
    const int border = std::min(ink.least[axis], count - 1 - ink.most[axis]);
    return border + 0.5 > kReachTexels + to_corner && to_corner > 1.0 / 64;
  };
  if (!is_clear(u, 0, width) || !is_clear(v, 1, height)) return {};

  const std::array<Slope, 4> axes{u, v, Slope{u.at_anchor + v.at_anchor, u.per_px + v.per_px},
                                  Slope{u.at_anchor - v.at_anchor, u.per_px - v.per_px}};
  Slabs slabs{textured->anchor.y};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const auto& [at_anchor, per_px] = axes[i];
    // Over any picture, tilting a level slab so little moves it by less than the leeway.
    const double per_x = std::abs(per_px.x) > 1e-6 ? per_px.x : 1e-6;
    const double reach = i < 2 ? kReachTexels : 2 * kReachTexels;
    const auto [left, right] = std::minmax(
        {(ink.least[i] - reach - at_anchor) / per_x, (ink.most[i] + reach - at_anchor) / per_x});
    slabs.each[i] = {static_cast<float>(textured->anchor.x + left + 1),
                     static_cast<float>(textured->anchor.x + right + 1),
                     static_cast<float>(-per_px.y / per_x)};
  }
  return slabs;
}

}  // namespace tendril::raster
