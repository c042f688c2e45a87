#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/geometry.h>
#include <tendril/raster/image.h>

#include <cstdint>
#include <vector>

namespace tendril {

// Triangles. An edge that two of them share by index is seamless; real overlaps composite in order.
struct Mesh {
  std::vector<Point> positions;
  std::vector<std::uint32_t> indices;  // three for each triangle, in either winding
  std::vector<Color> colors;           // one for each position, or none for white
  std::vector<Point> uvs;              // one for each position; 0 and 1 are the texture's edges
};

enum class Wrap : std::uint8_t { kClamp, kRepeat, kMirror };

// Apart from the mesh, so that a texture can flow over geometry that never changes.
struct MeshTexture {
  Texture texture;
  Wrap wrap_u = Wrap::kClamp;
  Wrap wrap_v = Wrap::kClamp;
  Point uv_offset;
};

}  // namespace tendril
