// What a tentacle's settings say of how it starts and what it is tied to.

#pragma once

#include <optional>
#include <vector>

#include "sim/src/kinds/tentacle/keys.h"
#include "sim/src/kinds/tentacle/posture.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {

// Where an end is held. With neither a body nor a parent, at the point that its key gives.
struct Mooring {
  std::optional<ObjectIndex> body;
  Point local;  // in that body's coordinates
  std::optional<ObjectIndex> parent;
  double along = 0;    // of that tentacle
  bool turns = false;  // a pose that is rooted here turns with what it is on, and faces its way
  double facing = 1;   // at the start, in the tentacle's space
};

// -1 if it mirrors, and otherwise 1.
inline double facing_of(const Transform& t) { return t.a * t.d < t.b * t.c ? -1 : 1; }

struct ChainPlan {
  Settings settings;
  Standing standing;
  Mooring root;
  std::optional<Mooring> tip;
  std::vector<Point> start;           // in its own space
  int rank = 0;                       // above that of each parent
  std::optional<ObjectIndex> prey;    // what `grab` names
  std::optional<ObjectIndex> quarry;  // what `reach` names
  bool reaches_for_pointer = false;
  SwayWave sway;  // at time 0
  SwayWave gusts;
  double gusts_hz = 0.27;
};

// From 0 at the first to 1 at the last.
Point point_along(std::span<const Point> joints, double along);

// Checks the settings that affect motion and fills in their defaults. Throws InputError.
ChainPlan plan_chain(Settings& settings, BuildContext& build);

}  // namespace tendril::sim
