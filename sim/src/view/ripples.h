#pragma once

#include "sim/src/model/kind.h"

namespace tendril::sim {

// For the rows of a picture that `surface_px` lies in.
Ripple ripple_of(const Mirror& mirror, const Transform& to_px, const Bounds& surface_px,
                 int picture_rows);

}  // namespace tendril::sim
