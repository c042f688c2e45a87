#pragma once

#include <stdexcept>

#include "raster/src/tessellate/triangle_frame.h"

namespace tendril::raster {

// `what()` names the thing, such as "the copy operation".
class NotForGpu : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws NotForGpu for a frame that fixed blending and a stencil buffer cannot draw, and InputError
// past the limit on vertices.
TriangleFrame tessellate(const DisplayList& list);

}  // namespace tendril::raster
