#pragma once

#include <tendril/raster/atmosphere.h>

#include "runtime/src/triangles/patch.h"

namespace tendril::runtime {

// Multiplies each vertex by the light there, having cut large triangles where it varies. There are
// no shadows, and a vertex cannot be brighter than its texture.
void illuminate(Patch& patch, const Lighting& lighting);

}  // namespace tendril::runtime
