// A rope's starting pose knows nothing of the ground that is in its way.

#pragma once

#include "sim/src/physics/physics.h"
#include "sim/src/physics/ropes/rope.h"

namespace tendril::sim {

// Lets the rope pass through the ground that an end is tied inside, which would otherwise squeeze
// its first links out, and lays the rest of it along any ground that it would start in.
void clear_of_ground(Rope& rope, const Physics& physics);

}  // namespace tendril::sim
