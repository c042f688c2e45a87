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

}  // namespace tendril::raster
