#pragma once

#include <tendril/raster/display_list.h>

#include "sim/src/assets/diagram.h"

namespace tendril::sim {

// The diagram, dimmed, under each collider and its corners in `units`. It is enlarged if its cells
// are too small to hold the numbers.
DisplayList annotate(const Image& diagram, PixelSize cell, const Colliders& colliders,
                     const Units& units);

}  // namespace tendril::sim
