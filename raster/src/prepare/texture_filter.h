// How a shrunk texture is sampled, so that nothing jumps as its scale changes.
//
// Each axis is halved by itself, and neighbouring sizes are blended. A squeeze across both axes
// would then blur both, so it is taken as a row of samples from a larger size.

#pragma once

#include <array>
#include <span>

#include "raster/src/kernels/shading.h"
#include "raster/src/texture/texture_data.h"

namespace tendril::raster {

// What one pixel covers of a texture.
struct Footprint {
  Point texels;      // along each of the texture's axes
  double slant = 0;  // towards 1 or -1 as it narrows to a diagonal line

  // From how u and v, in texels, change across the picture.
  static Footprint of(Point u_per_px, Point v_per_px);

  // Enlarged so much that a smooth change in the texture would show its steps.
  bool is_enlarged() const { return texels.x <= 0.5 && texels.y <= 0.5; }
};

struct Filter {
  float halvings_u = 0;
  float halvings_v = 0;
  float spacing = 1;  // of the row of samples, as a share of its length
  float row_u = 0;    // that length, as a share of the texture
  float row_v = 0;

  MipLevel largest_size() const {
    return {static_cast<int>(halvings_u), static_cast<int>(halvings_v)};
  }
  // Whether one sample is all that it takes.
  bool is_bilinear() const {
    const auto [u, v] = largest_size();
    return *this == Filter{static_cast<float>(u), static_cast<float>(v)};
  }
  bool operator==(const Filter&) const = default;
};

// The texels from `from` up to `to`, among `count` along one axis.
struct TexelRange {
  int count = 0;
  int from = 0;
  int to = 0;
};

// A texture, and how an item reads it.
struct TextureSource {
  static constexpr int kMostTaps = 21;
  using Taps = std::array<Tap, kMostTaps>;

  // All of it.
  TextureSource(const TextureData& whole, Beyond u, Beyond v, bool smooth);

  Filter filter_for(const Footprint& footprint) const;
  Sampler sampler(MipLevel level) const;
  // For coordinates that are in the terms of `base`.
  std::span<const Tap> taps(const Filter& filter, const Sampler& base, Taps& room) const;

  const TextureData* texture;
  Beyond beyond_u;
  Beyond beyond_v;
  bool smoothing;
  // Nothing outside these is sampled, unless the canvas standard's rule holds and the axis is not
  // halved.
  TexelRange columns;
  TexelRange rows;
  bool filters_past_part = false;
};

}  // namespace tendril::raster
