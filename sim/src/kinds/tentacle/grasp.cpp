#include "sim/src/kinds/tentacle/grasp.h"

#include <algorithm>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/keys.h"

namespace tendril::sim {
namespace {

constexpr double kLungePx = 16;  // how far ahead of the tip its target is, which sets its speed
constexpr double kClearPx = 12;
// The hold gives a little, so that even a chain that cannot stretch can be torn from its prey.
constexpr double kHoldHz = 4;
constexpr double kStrength = 10;  // prey of more than this many times its own mass strains it

}  // namespace

Transform Grasp::prey_placement(const Physics& physics) const {
  return placed(physics.position(prey_), direction(physics.angle_degrees(prey_)));
}

void Grasp::update(Physics& physics, const Settings& now, bool dragged) {
  const Settings grab = *now.get(kChain.grab);
  const auto would_break = [&](Point at) {
    return distance(physics.position(root_), at) >
           now.get(kChain.length) + grab.get(kGrab.break_at);
  };
  if (holding()) {
    if (would_break(prey_placement(physics)(held_point_))) let_go(physics);
    return;
  }
  const Point tip = physics.position(tip_);
  const Point nearest = physics.nearest_point(prey_, tip);
  const double gap_px = distance(tip, nearest) - now.get(kChain.thickness) / 2;
  if (gap_px > (dragged ? 0 : grab.get(kGrab.within)) + kClearPx) sated_ = false;
  const bool willing = !sated_ && !would_break(nearest);
  if (willing && !dragged && gap_px > 0 && distance(tip, nearest) <= grab.get(kGrab.within)) {
    if (!reach_) reach_ = physics.add_pull(tip_, tip, now.get(kChain.mass));
    physics.set_target(*reach_, tip + unit_or(nearest - tip, {}) * kLungePx);
    return;
  }
  if (reach_) physics.remove(*std::exchange(reach_, std::nullopt));
  if (willing && gap_px <= 0) take_hold(physics, now, nearest);
}

void Grasp::take_hold(Physics& physics, const Settings& now, Point at) {
  held_point_ = prey_placement(physics).inverse().value_or(Transform{})(at);
  const double own_kg = now.get(kChain.mass);
  const Spring spring{std::clamp(physics.mass(prey_), own_kg, kStrength * own_kg), kHoldHz, 1};
  hold_ = physics.add_joint(tip_, prey_, {0, 1, kFarPx, spring}, held_point_);
}

void Grasp::let_go(Physics& physics) {
  if (!holding()) return;
  physics.remove(*std::exchange(hold_, std::nullopt));
  sated_ = true;
}

}  // namespace tendril::sim
