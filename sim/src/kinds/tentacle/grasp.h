#pragma once

#include <list>
#include <optional>

#include "sim/src/model/kind.h"
#include "sim/src/physics/ropes/rope.h"

namespace tendril::sim {

// A free tip that goes for a body, holds it and lets go.
class Grasp {
 public:
  // `scale` is that of the tentacle's space.
  Grasp(Rope& rope, BodyId prey, double scale) : rope_(rope), prey_(prey), scale_(scale) {}

  // Returns the point that it holds or goes for, if any. `now` are the tentacle's settings. A tip
  // that is `dragged` takes hold but goes for nothing.
  std::optional<Point> update(const Physics& physics, const Settings& now, bool dragged);
  void let_go();

  bool holding() const { return hold_.has_value(); }
  double held_kg(const Physics& physics) const;

 private:
  Rope& rope_;
  BodyId prey_;
  double scale_;
  std::optional<std::list<Rope::Tether>::iterator> hold_;
  std::optional<std::list<Rope::Pull>::iterator> lunge_;
  bool is_hunting_ = false;
  bool sated_ = false;  // it has let go, and the prey has not yet been away
};

}  // namespace tendril::sim
