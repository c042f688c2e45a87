// The shape that a tentacle with a free tip tries to hold: as `angle` and `curl` give it, swaying,
// and curving towards whatever it reaches for.

#pragma once

#include <optional>
#include <vector>

#include "sim/src/fields/settings.h"

namespace tendril::sim {

// Two waves that travel from the root, at s = 0, to the tip, at s = 1.
struct SwayWave {
  double turns = 0;     // of the first
  double ratio = 0.61;  // of the second's rate to its

  // From -1 to 1.
  double at(double s) const;
};

class Posture {
 public:
  // Once a tick. `goal` is from the root; without one it relaxes.
  void aim(const Settings& now, std::optional<Point> goal);
  // From 0 at rest to 1 when it reaches with all its might.
  double eagerness() const { return eagerness_.value; }

  // A point for each joint. Without a `sway` it stands still.
  std::vector<Point> points(const Settings& now, Point root, std::optional<SwayWave> sway) const;

 private:
  // Follows a wanted value without a jolt, and without overshooting it.
  struct Eased {
    double value = 0;
    double rate = 0;

    void follow(double wanted, double hz);
  };

  Eased eagerness_;
  Eased bearing_degrees_;  // of the goal, from `angle`
  Eased distance_px_;
  Eased side_;  // 1 while it curves clockwise, -1 the other way
  double wanted_side_ = 1;
};

}  // namespace tendril::sim
