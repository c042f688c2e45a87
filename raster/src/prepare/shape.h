#pragma once

#include <tendril/raster/paint.h>

#include "raster/src/geometry/polygons.h"
#include "raster/src/prepare/edge_list.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Polygons that are ready for any band to scan.
struct Shape {
  PixelBox box;    // all that it touches of the window
  PixelBox solid;  // covered for certain; all of `box` if it needs no edges
  FillRule rule = FillRule::kNonZero;
  Range edges;
};

// Adds to `edges` only what bears on `window`.
Shape make_shape(const Polygons& polygons, FillRule rule, const PixelBox& window, EdgeList& edges);

}  // namespace tendril::raster
