#pragma once

#include "sim/src/kinds/player/player_actor.h"

namespace tendril::sim {

// What it does even at rest.
struct Idling {
  double breath_hz = 0.4;
  double scarf_hz = 2.2;
  double blink_every_s = 3.7;
};

// A player's own look: a small figure in a hood, a cloak and a scarf. It faces +x, and stands in
// the box of the player's `size` about the canvas's origin.
void draw_wanderer(const DrawContext& context, const PlayerState& state, const Idling& idling);

}  // namespace tendril::sim
