// The arguments for which Canvas 2D throws. Each function throws InputError with the cause.

#pragma once

#include <tendril/raster/mesh.h>
#include <tendril/raster/paint.h>

namespace tendril::raster {

void validate(const LinearGradient& gradient);
void validate(const RadialGradient& gradient);
void validate(const Mesh& mesh, bool textured);

}  // namespace tendril::raster
