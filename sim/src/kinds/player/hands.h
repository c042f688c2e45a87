#pragma once

#include <list>
#include <optional>
#include <vector>

#include "sim/src/model/capabilities.h"
#include "sim/src/physics/ropes/rope.h"

namespace tendril::sim {

// How a player takes hold of a rope and lets go.
class Hands {
 public:
  // They are at `offset` from the centre of `body`.
  Hands(const StepContext& step, BodyId body, Point offset);

  // Once a tick. While it `wants` to, it takes what comes within `reach_px`, and keeps hold.
  void update(StepContext& step, bool wants, double reach_px);
  // It does not take the same rope again until that is out of reach, or it has stopped wanting to.
  void let_go();

  std::optional<ObjectIndex> holding() const;

 private:
  struct Line {
    ObjectIndex index;
    Handholds* holds;
  };

  struct Hold {
    Line line;
    std::list<Rope::Tether>::iterator
        arm;  // shortens, so that the player does not leap to the rope
    double kg;
  };

  void reach_out(StepContext& step, double reach_px);

  BodyId body_;
  Point offset_;
  std::vector<Line> lines_;
  std::optional<Hold> hold_;
  std::optional<ObjectIndex> just_left_;
};

}  // namespace tendril::sim
