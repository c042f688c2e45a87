#include "sim/src/kinds/player/hands.h"

#include <algorithm>

#include "sim/src/model/pose_data.h"

namespace tendril::sim {
namespace {

constexpr double kShortestArmPx = 3;
constexpr double kDrawInPxPerTick = 3;

}  // namespace

Hands::Hands(const StepContext& step, BodyId body, Point offset) : body_(body), offset_(offset) {
  for (ObjectIndex i = 0; i < step.actors.size(); ++i) {
    if (Handholds* holds = step.actors[i] ? step.actors[i]->handholds() : nullptr)
      ropes_.push_back({i, holds});
  }
}

void Hands::update(StepContext& step, bool wants, double reach_px) {
  if (!wants) {
    let_go(step);
    just_left_.reset();
    return;
  }
  if (hold_ && !step.pose.is_present(hold_->rope.index)) let_go(step);
  if (!hold_) reach_out(step, reach_px);
  if (!hold_) return;
  hold_->arm_px = std::max(kShortestArmPx, hold_->arm_px - kDrawInPxPerTick);
  step.physics.set_span(hold_->joint, {0, hold_->arm_px, hold_->arm_px});
}

void Hands::reach_out(StepContext& step, double reach_px) {
  Physics& physics = step.physics;
  const Point hand = physics.position(body_) + offset_;
  std::optional<Hold> best;
  for (const Rope& rope : ropes_) {
    if (!step.pose.is_present(rope.index)) continue;
    const auto link = rope.holds->nearest_hold(physics, hand);
    if (!link) continue;
    const double away_px = distance(physics.position(*link), hand);
    if (rope.index == just_left_) {
      if (away_px > reach_px) just_left_.reset();
    } else if (away_px <= (best ? best->arm_px : reach_px)) {
      best = {rope, *link, {}, physics.mass(body_), away_px};
    }
  }
  if (!best) return;
  best->rope.holds->load(step, best->link, best->kg);
  physics.set_velocity(best->link, physics.velocity(body_));
  best->joint = physics.add_joint(best->link, body_, {}, offset_);
  hold_ = best;
}

void Hands::let_go(StepContext& step) {
  if (!hold_) return;
  step.physics.remove(hold_->joint);
  hold_->rope.holds->load(step, hold_->link, -hold_->kg);
  just_left_ = hold_->rope.index;
  hold_.reset();
}

std::optional<ObjectIndex> Hands::holding() const {
  return hold_ ? std::optional(hold_->rope.index) : std::nullopt;
}

}  // namespace tendril::sim
