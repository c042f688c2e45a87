#pragma once

#include <cstddef>
#include <optional>

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// What the actor of a rope offers to a player: a row of small bodies to hang from.
class Handholds {
 public:
  // The nearest to `to`, if any can be held.
  virtual std::optional<BodyId> nearest_hold(const Physics& physics, Point to) const = 0;
  // Makes ready for `kg` more to hang there, or less if it is negative.
  virtual void load(Stage& stage, BodyId hold, double kg) = 0;

 protected:
  ~Handholds() = default;
};

}  // namespace tendril::sim
