// A sheet is filled as one polygon, so it has no seams to hide. Its triangles only say what each
// pixel samples: the one that holds the pixel's centre or, at the rim, one that touches the pixel.

#pragma once

#include "raster/src/draw/mesh_planes.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

// Fills the planes for every pixel of `box` that the sheet covers, and gives their shading.
Shading shade_sheet(const PreparedItem& sheet, const PixelBox& box, const Kernels& kernels,
                    MeshPlaneBuffers& buffers);

}  // namespace tendril::raster
