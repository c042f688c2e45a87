// The inner loops of dots, light and bloom.

#pragma once

#include <span>

#include "raster/src/kernels/spans.h"
#include "raster/src/pixel.h"

namespace tendril::raster {

// A dot in pixels. Its coverage is smoothstep(0, 1, (reach - distance) * per_edge).
struct Splat {
  PixelBox box;
  float x = 0;
  float y = 0;
  float reach = 0;
  float per_edge = 0;
  float tail_x = 0;
  float tail_y = 0;
  float per_squared_tail = 0;  // 0 without one
  float fade = 0;              // from the head to the tail's end
  float weight = 0;            // of `color`, in 65,535ths
  Pixel color = 0;             // opaque
};

// A ShadowCorner.
struct PenumbraSide {
  float x = 0;
  float y = 0;
  float away_x = 0;
  float away_y = 0;
  float spread = 0;
};

struct Penumbra {
  PenumbraSide first;
  PenumbraSide last;
  float opacity = 1;
};

// What leaves a colour as it is.
inline constexpr int kFullLight = 32'768;

struct Lamp {
  float x = 0;
  float y = 0;
  float per_radius = 0;
  float red = 0;  // in kFullLight
  float green = 0;
  float blue = 0;
  bool has_cone = false;
  float way_x = 0;
  float way_y = 0;
  float outer_cosine = 0;
  float per_cosine = 0;
};

// Two channels of 16 bits in each plane, as in `Colors`.
struct LightPlanes {
  Plane<std::uint32_t> red_blue;
  Plane<std::uint32_t> green_alpha;
};

struct AtmosphereKernels {
  // Draws those parts of the splats that are in `box`, over the target or added to it.
  void (*splat)(std::span<const Splat* const> splats, const PixelBox& box, bool adds,
                const Plane<Pixel>& target);
  // Adds the share of a light that is hidden, within its span for each row of the band.
  void (*hide)(std::span<const Span> spans, const Penumbra& penumbra, const Span* lit_rows,
               const Plane<float>& hidden);
  void (*fill)(std::uint32_t value, int count, std::uint32_t* out);
  // Adds a light. `hidden` may be empty.
  void (*shine)(const Lamp& lamp, std::span<const Span> rows, const Plane<float>& hidden,
                const LightPlanes& light);
  void (*illuminate)(const LightPlanes& light, const PixelBox& box, bool dithers,
                     const Plane<Pixel>& target);
  // Scales each pixel from nothing at `threshold`, which is a level under 255, to all of it at 255.
  void (*keep_bright)(const Pixel* pixels, int count, int threshold, Pixel* out);
};

}  // namespace tendril::raster
