#pragma once

#include <optional>

#include "sim/src/model/kind.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {

// A free tip that reaches for a body, holds it and lets go.
class Grasp {
 public:
  Grasp(BodyId root, BodyId tip, BodyId prey) : root_(root), tip_(tip), prey_(prey) {}

  // `now` are the tentacle's settings. A tip that is `dragged` takes hold but does not reach.
  void update(Physics& physics, const Settings& now, bool dragged);
  void let_go(Physics& physics);

  bool holding() const { return hold_.has_value(); }
  bool reaching() const { return reach_.has_value(); }
  double held_kg(const Physics& physics) const { return holding() ? physics.mass(prey_) : 0; }

 private:
  void take_hold(Physics& physics, const Settings& now, Point at);
  Transform prey_placement(const Physics& physics) const;

  BodyId root_;
  BodyId tip_;
  BodyId prey_;
  std::optional<JointId> reach_;
  std::optional<JointId> hold_;
  Point held_point_;    // in the prey's coordinates
  bool sated_ = false;  // it has let go, and the prey has not yet been away
};

}  // namespace tendril::sim
