// Plays with a hydra as a person would: draws a line across a limb, points at it, and picks it.

#pragma once

#include <optional>

#include "sim/src/kinds/hydra/creature.h"

namespace tendril::sim::hydra {

class Autopilot {
 public:
  struct Plan {
    double pause_seconds = 0;
    int generations = 0;  // after which it starts afresh
    double widest_cut_px = 0;
    Bounds room;
  };

  Autopilot(const Plan& plan, Random random);

  void advance(Creature& creature, double seconds);
  // Drops what it was doing, and waits for a while.
  void give_way();

  // What it is drawing, and the piece that it points at.
  std::optional<Segment> line() const;
  std::optional<std::size_t> pointing_at() const;

 private:
  enum class Phase { kResting, kDrawing, kPointing, kWithering };

  void enter(Phase phase, double seconds);
  // Weighs one more stroke, and after enough of them starts on the best.
  void choose(const Creature& creature);
  // A random stroke across a limb, and how good a cut it would make; 0 for none.
  double try_stroke(const Anatomy& anatomy, std::size_t piece, Segment& stroke);

  Plan plan_;
  Random random_;
  Phase phase_ = Phase::kResting;
  double seconds_left_;
  int tries_ = 0;
  double best_merit_ = 0;
  Segment stroke_;
  std::size_t target_ = 0;
};

}  // namespace tendril::sim::hydra
