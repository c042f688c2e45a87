#pragma once

#include <tendril/raster/paint.h>

#include "raster/src/geometry/polygons.h"
#include "raster/src/prepare/edge_list.h"
#include "raster/src/prepare/untangler.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Polygons that are ready for any band to scan.
struct Shape {
  PixelBox box;    // all that it touches of the window
  PixelBox solid;  // covered for certain; all of `box` if it needs no edges
  Range edges;     // its boundary, unless it is sampled

  // A shape too tangled to find its boundary is sampled by its rule, along so many lines in each
  // row.
  std::uint8_t sample_lines = 0;
  FillRule rule = FillRule::kNonZero;
};

// Both add to `edges` only what bears on `window`. A simple shape never touches itself.
void make_simple_shape(const Polygons& polygons, const PixelBox& window, EdgeList& edges,
                       Shape& shape);
void make_shape(const Polygons& polygons, FillRule rule, const PixelBox& window,
                Untangler& untangler, EdgeList& edges, Shape& shape);

}  // namespace tendril::raster
