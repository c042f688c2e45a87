// A tentacle's motion: point masses, one at the end of each link, joined by distance joints.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/src/kinds/tentacle/keys.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {

struct ChainState : State {
  std::vector<Point> points;  // from root to tip
  bool holding = false;

  void hash(Hasher& hasher) const override {
    hasher.add_all(points);
    hasher.add(holding);
  }
};

struct ChainPlan {
  Settings settings;
  ObjectIndex self = 0;
  std::optional<ObjectIndex> root_body;
  std::optional<ObjectIndex> tip_body;
  std::optional<ObjectIndex> prey;  // what `grab` names
  std::vector<Point> start;
  double phase = 0;  // of its sway, in turns
};

// Checks the settings that affect motion and fills in their defaults. Throws InputError.
ChainPlan plan_chain(Settings& settings, BuildContext& build);

// The pose of a tentacle with a free tip, as `angle`, `curl` and this much of `sway` shape it.
std::vector<Point> free_pose(const Settings& now, Point root, double sway_degrees = 0,
                             double sway_turns = 0);

// From -1 to 1: a wave that travels from the root, at s = 0, to the tip, at s = 1.
double sway_wave(double turns, double s);

std::unique_ptr<Actor> start_chain(const ChainPlan& plan);

}  // namespace tendril::sim
