#pragma once

#include <tendril/raster/path.h>

#include <cstddef>
#include <vector>

#include "sim/src/geometry/polyline.h"

namespace tendril::sim {

// The inside of any path, by the non-zero rule, as clockwise, strictly convex polygons of at most
// `max_corners`. Slivers are left out. Throws InputError, without a place, for too intricate a
// path.
std::vector<Polygon> convex_parts(const Path& path, std::size_t max_corners);

}  // namespace tendril::sim
