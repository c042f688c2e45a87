#include "sim/src/kinds/tentacle/grasp.h"

#include <algorithm>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/keys.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

// Its posture brings the tip this near, or to full stretch, and a pull does the rest.
constexpr double kLastStretchPx = 24;
constexpr double kLungePx = 8;  // how far ahead of the tip that pull's target is: its speed
constexpr double kClearPx = 12;
// The hold gives a little, so that even a chain that cannot stretch can be torn from its prey.
constexpr double kHoldHz = 4;
constexpr double kStrength = 10;  // prey of more than this many times its own mass strains it

}  // namespace

double Grasp::held_kg(const Physics& physics) const { return holding() ? physics.mass(prey_) : 0; }

std::optional<Point> Grasp::update(const Physics& physics, const Settings& now, bool dragged) {
  const Settings grab = *now.get(kChain.grab);
  const double length_px = now.get(kChain.length) * scale_;
  const Point root = rope_.nodes.front().at;
  const auto would_break = [&](Point at) {
    return distance(root, at) > length_px + grab.get(kGrab.break_at) * scale_;
  };
  if (lunge_) rope_.pulls.erase(*std::exchange(lunge_, std::nullopt));
  if (holding()) {
    const Point held = physics.placement(prey_)((*hold_)->site.local);
    if (!would_break(held)) return held;
    let_go();
  }
  const Point tip = rope_.nodes.back().at;
  const Point nearest = physics.nearest_point(prey_, tip);
  const double away_px = distance(tip, nearest);
  const double gap_px = away_px - now.get(kChain.thickness) * scale_ / 2;
  const double within_px = grab.get(kGrab.within) * scale_;
  if (gap_px > (dragged ? 0 : within_px) + kClearPx) sated_ = false;
  const bool willing = !sated_ && !would_break(nearest);
  // The tip may swing wide on its way, so a hunt goes on while the prey is within the arm's reach.
  const Point near_side = physics.nearest_point(prey_, root);
  is_hunting_ = willing && !dragged &&
                (away_px <= within_px || (is_hunting_ && distance(root, near_side) < length_px));
  if (willing && gap_px <= 0) {
    const double own_kg = now.get(kChain.mass);
    const Spring spring{std::clamp(physics.mass(prey_), own_kg, kStrength * own_kg), kHoldHz, 1};
    const Point local = physics.placement(prey_).inverse().value_or(Transform{})(nearest);
    hold_ = rope_.tethers.insert(rope_.tethers.end(), {1, {prey_, local}, {0, 0, kFarPx, spring}});
    is_hunting_ = false;
    return nearest;
  }
  if (!is_hunting_) return std::nullopt;
  const bool is_at_full_stretch =
      distance(root, tip) > 0.9 * length_px && distance(root, near_side) > length_px;
  if (gap_px < kLastStretchPx || is_at_full_stretch) {
    lunge_ = rope_.pulls.insert(
        rope_.pulls.end(), {1, tip + unit_or(nearest - tip, {}) * kLungePx, now.get(kChain.mass)});
  }
  return distance(root, nearest) < length_px ? nearest : near_side;
}

void Grasp::let_go() {
  if (lunge_) rope_.pulls.erase(*std::exchange(lunge_, std::nullopt));
  if (!holding()) return;
  rope_.tethers.erase(*std::exchange(hold_, std::nullopt));
  sated_ = true;
}

}  // namespace tendril::sim
