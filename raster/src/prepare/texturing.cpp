#include "raster/src/prepare/texturing.h"

namespace tendril::raster {
namespace {

int halvings_for(double texels_per_px, int texels) {
  int halvings = 0;
  // A hair over two, so that rounding in a rotation does not decide exactly half size.
  for (; texels_per_px > 2.000001 && texels > 1; ++halvings) {
    texels_per_px /= 2;
    texels = (texels + 1) / 2;
  }
  return halvings;
}

TexelAxis make_axis(int texels, Beyond beyond, bool smoothing) {
  const float extent = static_cast<float>(texels) * kTexelUnits;
  const float last = smoothing ? extent - kTexelUnits : extent - 1;
  return {beyond, extent, 1 / extent, 0, beyond == Beyond::kRepeat ? extent : last};
}

Shading shade_texture(const TextureData& texture, const Transform& texels_to_px, Beyond beyond_u,
                      Beyond beyond_v, bool smoothing, Anchor anchor) {
  const std::optional<Transform> to_texels = texels_to_px.inverse();
  if (!to_texels) return SolidShading{};
  const auto [u, v] = slopes_of(*to_texels, anchor);
  const PixelSize size = texture.texels().size();
  const MipLevel level =
      smoothing ? mip_level_for({length(u.per_px), length(v.per_px)}, size) : MipLevel{};

  TextureShading shading{
      .anchor = anchor,
      .sampler = make_sampler(texture.texels(level), beyond_u, beyond_v, smoothing)};
  shading.u = texel_ramp(u.scaled(1.0 / size.width), shading.sampler.u, shading.sampler.edge());
  shading.v = texel_ramp(v.scaled(1.0 / size.height), shading.sampler.v, shading.sampler.edge());
  shading.only_shifted = smoothing && shading.u.per_x == kTexelUnits && shading.u.per_y == 0 &&
                         shading.v.per_x == 0 && std::abs(shading.u.at_anchor) < 0x1p24F;
  if (shading.only_shifted) shading.u.at_anchor = std::floor(shading.u.at_anchor + 0.5F);
  return shading;
}

// Without filtering, a pixel on the rim must not take a texel from the next cell of an atlas.
void keep_within(TexelAxis& axis, double from_texel, double texels) {
  axis.low = std::min(static_cast<float>(std::floor(from_texel)) * kTexelUnits, axis.high);
  axis.high = std::clamp(static_cast<float>(std::ceil(from_texel + texels)) * kTexelUnits - 1,
                         axis.low, axis.high);
}

}  // namespace

MipLevel mip_level_for(Point texels_per_px, PixelSize size) {
  // Browsers use no mipmap while one axis keeps half its size. Follow them until it would shimmer.
  const auto [least, most] = std::minmax(texels_per_px.x, texels_per_px.y);
  if (least <= 2 && most <= 4) return {};
  return {halvings_for(texels_per_px.x, size.width), halvings_for(texels_per_px.y, size.height)};
}

Sampler make_sampler(const Texels& texels, Beyond beyond_u, Beyond beyond_v, bool smoothing) {
  return {texels.row(0),
          texels.stride(),
          !smoothing,
          texels.opaque() && beyond_u != Beyond::kTransparent && beyond_v != Beyond::kTransparent,
          make_axis(texels.size().width, beyond_u, smoothing),
          make_axis(texels.size().height, beyond_v, smoothing)};
}

Shading shade_pattern(const PatternRecord& pattern, const TextureData& texture, const Item& item,
                      Anchor anchor) {
  const auto beyond = [&](Repeat axis) {
    const bool repeats = pattern.repeat == Repeat::kBoth || pattern.repeat == axis;
    return repeats ? Beyond::kRepeat : Beyond::kTransparent;
  };
  return shade_texture(texture, item.transform * pattern.transform, beyond(Repeat::kX),
                       beyond(Repeat::kY), item.smoothing, anchor);
}

Shading shade_image(const ImageRecord& image, const TextureData& texture, const Item& item,
                    Anchor anchor) {
  const Rect& from = image.from_texels;
  const Transform to_local =
      Transform::translation({image.to.x, image.to.y}) *
      Transform::scaling(image.to.width / from.width, image.to.height / from.height) *
      Transform::translation({-from.x, -from.y});
  Shading shading = shade_texture(texture, item.transform * to_local, Beyond::kClamp,
                                  Beyond::kClamp, item.smoothing, anchor);
  if (auto* textured = std::get_if<TextureShading>(&shading); textured && !item.smoothing) {
    keep_within(textured->sampler.u, from.x, from.width);
    keep_within(textured->sampler.v, from.y, from.height);
  }
  return shading;
}

}  // namespace tendril::raster
