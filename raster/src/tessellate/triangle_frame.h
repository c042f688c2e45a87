// A frame as a GPU would draw it. Geometry is in whole numbers, so that it is cheap to compare and
// to send, and in each item's own coordinates, so that moving an item does not change it.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Texture coordinates and the offsets of colour stops count in these parts of 1.
inline constexpr double kFractionParts = 65'536;
inline constexpr std::size_t kMaxGpuStops = 32;

struct NumberArray {
  int stride = 1;  // numbers for each vertex, triangle or stop
  std::vector<std::int32_t> numbers;
  std::uint64_t hash = 0;
};

enum class DrawOp : std::uint8_t {
  kTriangles,  // shade each triangle
  kFill,       // shade where the triangles wind round a point, by the rule
  kClip,       // narrow the clip to that same region
  kUnclip,
  kBeginLayer,  // with no clip; the clip outside it comes back at its end
  kEndLayer,
  // These end a layer too.
  kEndBlur,    // by the deviation in the first parameter
  kEndShadow,  // likewise, and only its alpha counts
  kEndBloom,   // likewise; the next are the threshold and the strength
  kEndRipple,  // shade the triangles with the layer, shifted by their uvs in pixels
  kEndLight,   // keep the layer, at half its brightness, to illuminate with
  kIlluminate,
};

enum class Shading : std::uint8_t {
  kColor,
  kLinear,
  kRadial,
  kPattern,
  kImage,
  kMeshTexture,
  kPenumbra,
  kLamp
};

// The first three are those of Wrap.
enum class TextureEdge : std::uint8_t { kClamp, kRepeat, kMirror, kTransparent };

struct Draw {
  DrawOp op = DrawOp::kTriangles;
  Composite composite = Composite::kSourceOver;
  FillRule rule = FillRule::kNonZero;
  // Into the frame's arrays. Colours are premultiplied r, g, b, a.
  Index positions = kNone;
  Index indices = kNone;
  Index colors = kNone;
  Index uvs = kNone;
  Index stops = kNone;    // offset, then straight r, g, b, a
  Index texture = kNone;  // into the frame's textures

  Shading shading = Shading::kColor;
  TextureEdge edge_u = TextureEdge::kClamp;
  TextureEdge edge_v = TextureEdge::kClamp;
  bool smoothing = true;
  Color color{255, 255, 255, 255};
  std::uint8_t alpha = 255;

  PixelRect bounds;  // nothing outside it is touched
  Transform to_px;   // from positions
  // From positions to a texture's u and v, to a linear gradient's offset (as x), or to where a
  // radial gradient's first centre is the origin.
  Transform to_paint;
  // kRadial: the second centre, and both radii. kImage: the least and the greatest u and v to
  // sample. kMeshTexture: what is added to u and v. kPenumbra: both corners, seen from a light of
  // size 1. kLamp: the cosines of its cone's outer and inner edges, and its strength.
  std::array<double, 4> parameters{};
};

struct TriangleFrame {
  PixelSize size;
  std::vector<Draw> draws;
  std::vector<NumberArray> arrays;
  std::vector<Texture> textures;
};

}  // namespace tendril::raster
