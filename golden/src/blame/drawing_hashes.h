#pragma once

#include <tendril/raster/display_list.h>

#include "golden/src/blame/record.h"

namespace tendril::golden {

// For each object, in the order it first draws, a hash of all that the renderer reads of its items.
// It does not depend on what other objects drew.
std::vector<ObjectDrawing> drawing_hashes(const DisplayList& frame);

}  // namespace tendril::golden
