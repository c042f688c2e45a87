#pragma once

#include <vector>

#include "sim/src/geometry/figure.h"

namespace tendril::sim {

// The parts of a figure that hang together by more than a point: each is an outline and its holes.
// The largest comes first.
std::vector<Figure> islands_of(const Figure& figure);

}  // namespace tendril::sim
