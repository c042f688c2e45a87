// Smooth edges without multisampling: a shape is drawn half a pixel small, with a fringe one pixel
// wide that fades out.

#pragma once

#include <tendril/raster/paint.h>

#include "raster/src/geometry/polygons.h"
#include "runtime/src/triangles/patch.h"

namespace tendril::runtime {

// White triangles whose alpha is the polygons' coverage. They are right only inside `view`.
Patch coverage_of(const raster::Polygons& polygons, FillRule rule, const Bounds& view);

// Gives a mesh one along its unshared edges.
void add_fringe(Patch& mesh);

// How much of what lies under a mesh shows, inside `view`. It has no fringe itself, and its alpha
// is its opacity.
Patch uncovered_by(const Patch& mesh, const Bounds& view);

}  // namespace tendril::runtime
