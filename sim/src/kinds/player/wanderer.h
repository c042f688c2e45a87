#pragma once

#include "sim/src/kinds/player/player_actor.h"

namespace tendril::sim {

// A player's own look: a small figure in a hood, a cloak and a scarf. It faces +x, and stands in
// the box of the player's `size` about the canvas's origin.
void draw_wanderer(const DrawContext& context, const PlayerState& state);

}  // namespace tendril::sim
