#pragma once

#include <optional>

#include "raster/src/record/list_data.h"
#include "runtime/src/triangles/patch.h"
#include "runtime/src/triangles/texture_table.h"

namespace tendril::runtime {

// Multiplies the vertices' colours by a linear gradient, cutting the triangles at its stops; or
// gives them a radial one as a texture. Its two circles have one centre, as in every scene.
std::optional<TextureUse> shade(Patch& patch, const raster::GradientRecord& gradient,
                                std::span<const ColorStop> stops, const Transform& px_to_local);

}  // namespace tendril::runtime
