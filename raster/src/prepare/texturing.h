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
Ramp texel_ramp(Slope fraction, const TexelAxis& axis, float edge);

// Each gives a transparent solid where the texture collapses.
Shading shade_pattern(const PatternRecord& pattern, const TextureData& texture, const Item& item,
                      Anchor anchor);
Shading shade_image(const ImageRecord& image, const TextureData& texture, const Item& item,
                    Anchor anchor);

}  // namespace tendril::raster
