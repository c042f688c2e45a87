#pragma once

#include "raster/src/kernels/shading.h"
#include "raster/src/prepare/ramps.h"
#include "raster/src/record/list_data.h"
#include "raster/src/texture/texture_data.h"

namespace tendril::raster {

// The mipmap for drawing with this many texels to a pixel along each of the texture's axes.
MipLevel mip_level_for(Point texels_per_px, PixelSize size);

Sampler make_sampler(const Texels& texels, Beyond beyond_u, Beyond beyond_v, bool smoothing);

// From a coordinate that runs from 0 to 1 across the texture.
inline Ramp texel_ramp(Slope fraction, const TexelAxis& axis, float edge) {
  // Dropping whole repeats in double precision keeps a long scroll as smooth as a short one. They
  // go in pairs, for a mirror.
  if (axis.beyond == Beyond::kRepeat || axis.beyond == Beyond::kMirror) {
    const double pairs = std::abs(fraction.at_anchor) < 0x1p53 ? fraction.at_anchor / 2 : 0;
    fraction.at_anchor = 2 * (pairs - static_cast<double>(static_cast<std::int64_t>(pairs)));
  }
  Slope units = fraction.scaled(axis.extent);
  units.at_anchor += edge;
  return units.narrowed();
}

// Each gives a transparent solid where the texture collapses.
Shading shade_pattern(const PatternRecord& pattern, const TextureData& texture, const Item& item,
                      Anchor anchor);
Shading shade_image(const ImageRecord& image, const TextureData& texture, const Item& item,
                    Anchor anchor);

}  // namespace tendril::raster
