// Ropes that act on each other, with the bodies that they hold or touch, for one step.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tendril/sim/world.h>

#include "sim/src/physics/ropes/gaps.h"
#include "sim/src/physics/ropes/rope.h"
#include "support/src/portable_math.h"

namespace tendril::sim {

inline constexpr int kStepsPerTick = 8;
inline constexpr double kStepS = 1.0 / (kTicksPerSecond * kStepsPerTick);

// A pointer's pull is a spring that does not overshoot.
inline constexpr double kPullRadiansPerS = 10 * portable::kTau;
inline constexpr double kStrongestPullPxPerS2 = 60'000;

// Where a body's centre of mass is, and how the body is turned.
struct Stance {
  Point centre;
  double radians = 0;
  Point forward{1, 0};

  Stance() = default;
  Stance(Point of_centre, double of_radians);

  Point turned(Point arm) const { return forward * arm.x + perpendicular(forward) * arm.y; }
  Point unturned(Point arm) const { return {dot(forward, arm), cross(forward, arm)}; }
};

// A body as ropes see it.
struct Solid {
  std::vector<Hull> hulls;
  double friction = 0;
  double kg = 0;      // 0 if no rope can move it
  double kg_px2 = 0;  // 0 if no rope can turn it
  Point centre;       // of mass, in its own coordinates
  bool is_present = true;

  Stance start;
  Stance unroped;  // where the step would end without ropes
  Stance end;
  int unknown = -1;  // the solver's

  Point to_world(const Stance& stance, Point local) const {
    return stance.centre + stance.turned(local - centre);
  }
  Point to_local(const Stance& stance, Point at) const {
    return stance.unturned(at - stance.centre) + centre;
  }
};

// A contact between bodies that the step has so far resolved without ropes.
struct Bearing {
  BodyId from;
  BodyId to;
  Point at;
  Point normal;  // from the one to the other
  double friction = 0;
  Point force;  // on `to`
};

// A corner of a body that ropes may pull against a part of another.
struct Guard {
  BodyId body;
  Touch::Pair pair;  // whose `index` and `corner` are of `body`
};

struct Island {
  std::vector<Rope*> ropes;
  std::vector<BodyId> bodies;  // those that the ropes can move
  std::vector<Bearing> bearings;
  std::vector<Guard> guards;
};

// Holds scratch memory, and nothing else from one island to the next.
class IslandSolver {
 public:
  IslandSolver();
  ~IslandSolver();

  // `solids` are by BodyId. Sets the `end` of the island's nodes and bodies, and its ropes' forces.
  // Returns the share of their speed that they keep.
  double solve(const Island& island, std::span<Solid> solids);

 private:
  class Newton;
  std::unique_ptr<Newton> newton_;
};

}  // namespace tendril::sim
