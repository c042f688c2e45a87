#pragma once

#include "raster/src/kernels/edges.h"
#include "raster/src/kernels/shading.h"
#include "raster/src/prepare/ramps.h"
#include "raster/src/prepare/texture_filter.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// What an item's shading samples. Its coordinates are those of the filter's largest size.
struct Texturing {
  TextureSource source;
  Filter filter;
  bool enlarged = false;
  std::optional<Slabs> ink;  // stands for the item's shape
};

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

TextureSource source_of(const PatternRecord& pattern, const TextureData& texture, const Item& item);
TextureSource source_of(const ImageRecord& image, const TextureData& texture, const Item& item);

// From an image's texels to its item's coordinates.
Transform placement_of(const ImageRecord& image);

// Completes `texturing` too. Gives a transparent solid where the texture collapses.
Shading shade_texture(const Transform& texels_to_px, Anchor anchor, Texturing& texturing);

// For a whole texture, if enough of its rows are transparent to be worth passing over.
std::optional<InkRows> ink_rows_of(const TextureData& texture, const Filter& filter,
                                   const Sampler& sampler);

// Around all the pixels that an image can change, if its transparent border keeps those clear of
// its edges. It then needs no coverage.
std::optional<Slabs> ink_of(const ImageRecord& image, const Shading& shading,
                            const Texturing& texturing);

}  // namespace tendril::raster
