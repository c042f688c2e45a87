#pragma once

#include <tendril/raster/atmosphere.h>
#include <tendril/raster/mesh.h>

namespace tendril::raster {

// For a GPU: quads that look like the dots when they are drawn with `dot_texture`.
Mesh mesh_of(const Dots& dots);
Texture dot_texture(double softness);

}  // namespace tendril::raster
