// Where colours come from, in the form that the kernels read.
//
// Coordinates are floats, but each pixel's is worked out afresh from its position by one multiply
// and one add, which IEEE 754 defines exactly. Everything after that is integer arithmetic.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "raster/src/kernels/spans.h"
#include "raster/src/pixel.h"

namespace tendril::raster {

// The pixel that ramps count from. It is near the shape, to keep their precision.
struct Anchor {
  int x = 0;
  int y = 0;
};

// A value that is linear over the picture, taken at pixel centres.
struct Ramp {
  float at_anchor = 0;
  float per_x = 0;
  float per_y = 0;

  float in_row(int rows_below_anchor) const {
    return at_anchor + per_y * static_cast<float>(rows_below_anchor);
  }
};

struct SolidShading {
  Pixel color = 0;
};

// A linear gradient between two opaque colours, which is most of them.
struct TwoColorShading {
  Anchor anchor;
  Ramp weight;  // of the last, in 32,768ths
  Pixel first = 0;
  Pixel last = 0;
};

// From `from` up to the next segment's, the colour's weight is (t - start) * scale, within 0..1.
struct GradientSegment {
  float from = 0;
  float start = 0;
  float scale = 0;
  Color first;
  Color last;
};

// The circles of a radial gradient: at t, the centre is t * (x, y) and the radius r + t * growth.
struct Cone {
  float x = 0;
  float y = 0;
  float radius = 0;
  float growth = 0;
  float squared_term = 0;  // x² + y² - growth²
};

struct GradientShading {
  Anchor anchor;
  Ramp u;  // t itself, or with `v` the position among the circles, or from a conic one's centre
  Ramp v;
  bool radial = false;
  bool conic = false;
  bool opaque = false;
  Cone cone;
  std::uint32_t first_segment = 0;  // followed by the rest, and by one that only marks the end
  std::uint32_t segment_count = 0;
};

// Texture coordinates count 256ths of a texel from the centre of the first.
inline constexpr float kTexelUnits = 256;

enum class Beyond : std::uint8_t { kClamp, kRepeat, kMirror, kTransparent };

struct TexelAxis {
  Beyond beyond = Beyond::kClamp;
  float extent = 0;
  float per_extent = 0;
  float low = 0;  // coordinates are kept from `low` to `high`
  float high = 0;
};

struct Sampler {
  const Pixel* texels = nullptr;
  int stride = 0;
  bool nearest = false;
  bool opaque = false;  // all that it gives
  TexelAxis u;
  TexelAxis v;

  // Where the texture's edge is. Without filtering, a tie goes to the earlier texel.
  float edge() const { return nearest ? -1 : -kTexelUnits / 2; }
};

// One of the bilinear samples that a pixel sums, from some size of the texture.
struct Tap {
  Sampler sampler;
  float scale_u = 1;  // from the shading's coordinates to this sampler's
  float scale_v = 1;
  float shift_u = 0;
  float shift_v = 0;
  std::uint16_t weight = 0;  // those of a pixel come to 65,535
};

// Rounding by a pattern that is fixed to the picture. The number moves its thresholds, so that
// translucent items piled up do not all round the same pixels up.
using Dither = std::optional<std::uint8_t>;

struct TextureShading {
  Anchor anchor;
  Ramp u;
  Ramp v;
  Sampler sampler;
  bool only_shifted = false;  // one texel to a pixel, so the filter's weights never change
};

struct PlaneShading {
  Plane<Pixel> colors;
};

// A mesh's interpolated values, pixel by pixel. Either the coordinates or the colours may be
// absent.
struct MeshPlanes {
  Plane<float> u;
  Plane<float> v;
  Plane<Pixel> colors;
  // With this, colours are in 256ths of a level, and `colors` holds only red and blue.
  Plane<Pixel> fine_green_alpha;
};

// A sample whose v is in neither range is transparent.
struct InkRows {
  struct Range {
    float from = 0;
    float to = 0;
  };

  Range upper;
  Range lower;
};

struct MeshShading {
  MeshPlanes planes;
  Sampler sampler;
  std::optional<InkRows> ink_rows;  // only where transparent samples change nothing
};

using Shading = std::variant<SolidShading, TwoColorShading, GradientShading, TextureShading,
                             PlaneShading, MeshShading>;

inline bool is_opaque(const Shading& shading) {
  if (const auto* solid = std::get_if<SolidShading>(&shading)) return alpha_of(solid->color) == 255;
  if (std::holds_alternative<TwoColorShading>(shading)) return true;
  if (const auto* gradient = std::get_if<GradientShading>(&shading)) {
    return gradient->opaque && !gradient->radial;
  }
  if (const auto* texture = std::get_if<TextureShading>(&shading)) return texture->sampler.opaque;
  const auto* mesh = std::get_if<MeshShading>(&shading);
  return mesh != nullptr && mesh->sampler.opaque && mesh->planes.colors.first == nullptr;
}

struct TriangleRamps {
  Anchor anchor;
  Ramp u;
  Ramp v;
  std::array<Ramp, 4> color;  // premultiplied
  // A pixel that a triangle only touches has its centre outside, where the ramps overshoot.
  Pixel least_color = 0;
  Pixel most_color = 0;
};

}  // namespace tendril::raster
