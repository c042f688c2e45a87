#pragma once

#include <vector>

#include "sim/src/kinds/player/player_actor.h"

namespace tendril::sim {

// A sprite sheet that a player wears, with frames for each thing that it does.
class Costume {
 public:
  static Field field();

  // `sprite` is that field's value. Throws InputError.
  Costume(const Settings& sprite, Workshop& workshop);

  // About the canvas's origin, facing +x.
  void draw(const Frame& frame, const PlayerState& state) const;

 private:
  std::vector<Texture> frames_;
};

}  // namespace tendril::sim
