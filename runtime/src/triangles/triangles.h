// A frame as any engine can draw it: a texture, colours at the vertices and a blend mode. There are
// no stencils or offscreen pictures, so clips and layers are worked out on the triangles.

#pragma once

#include <tendril.h>
#include <tendril/raster/display_list.h>

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/src/triangles/texture_table.h"

namespace tendril::runtime {

// As in `tendril_triangles`.
struct Triangles {
  std::vector<std::array<float, 2>> positions;
  std::vector<std::array<float, 2>> uvs;
  std::vector<Color> colors;
  std::vector<std::uint32_t> indices;
  std::vector<tendril_batch> batches;
  std::set<std::pair<std::string, std::string>> left_out;  // whose, and what
};

// Replaces `frame`, keeping its memory. Throws InputError past the limit on vertices.
void make_triangles(const DisplayList& list, bool premultiplied, TextureTable& textures,
                    Triangles& frame);

}  // namespace tendril::runtime
