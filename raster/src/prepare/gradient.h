#pragma once

#include <span>
#include <vector>

#include "raster/src/kernels/shading.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Appends the gradient's segments to `segments`. One that paints nothing gives a transparent solid.
Shading shade_gradient(const GradientRecord& gradient, std::span<const ColorStop> stops,
                       const Transform& to_local, Anchor anchor,
                       std::vector<GradientSegment>& segments);

}  // namespace tendril::raster
