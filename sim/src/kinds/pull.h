#pragma once

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// A pointer that drags a body by the point where it went down.
class Pull : public Grip {
 public:
  Pull(Physics& physics, BodyId body, Point at, double kg)
      : joint_(physics.add_pull(body, at, kg)) {}

  void move(Stage& stage, Point to) override { stage.physics.set_target(joint_, to); }
  void release(Stage& stage) override { stage.physics.remove(joint_); }

 private:
  JointId joint_;
};

}  // namespace tendril::sim
