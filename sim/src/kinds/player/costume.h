#pragma once

#include <vector>

#include "sim/src/kinds/player/player_actor.h"

namespace tendril::sim {

// A sprite sheet that a player wears, with frames for each thing that it does.
class Costume {
 public:
  // `sprite` is the player's key of that name. Throws InputError.
  Costume(const Settings& sprite, BuildContext& build);

  // About the canvas's origin, facing +x.
  void draw(const DrawContext& context, const PlayerState& state) const;

 private:
  std::vector<Texture> frames_;
};

}  // namespace tendril::sim
