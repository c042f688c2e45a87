// Adds the exact area beside each edge into cells. Every number is a function of the edge and of
// the pixel alone, so bands and crops of any size agree, and an edge cancels its reverse exactly.

#pragma once

#include <span>

#include "raster/src/kernels/spans.h"
#include "raster/src/prepare/shape.h"

namespace tendril::raster {

// Cells for `box`, at most a band high, over `areas`, which must be zero.
Cells make_cells(std::uint32_t* areas, const PixelBox& box);

// What is left of the box is added to its first column, and what is right to one past its last.
void walk_edges(std::span<const Edge> edges, Cells& cells);
void walk_shape(const Shape& shape, const ShapeStore& store, Cells& cells);

}  // namespace tendril::raster
