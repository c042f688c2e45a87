#include "sim/src/kinds/player/hands.h"

#include <algorithm>

#include "sim/src/model/pose_data.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

constexpr double kShortestArmPx = 3;
constexpr double kDrawInPxPerTick = 3;

}  // namespace

Hands::Hands(const StepContext& step, BodyId body, Point offset) : body_(body), offset_(offset) {
  for (ObjectIndex i = 0; i < step.actors.size(); ++i) {
    if (Handholds* holds = step.actors[i] ? step.actors[i]->handholds() : nullptr)
      lines_.push_back({i, holds});
  }
}

void Hands::update(StepContext& step, bool wants, double reach_px) {
  if (!wants) {
    let_go();
    just_left_.reset();
    return;
  }
  if (hold_ && !step.pose.is_present(hold_->line.index)) let_go();
  if (!hold_) reach_out(step, reach_px);
  if (!hold_) return;
  double& arm_px = hold_->arm->leeway.most_px;

  arm_px = std::max(kShortestArmPx, arm_px - kDrawInPxPerTick);
}

void Hands::reach_out(StepContext& step, double reach_px) {
  const Point hand = step.physics.position(body_) + offset_;
  const Line* best = nullptr;
  for (const Line& line : lines_) {
    const Rope& rope = line.holds->rope();
    if (!step.pose.is_present(line.index) || rope.radius_px <= 0) continue;
    const double away_px = distance(rope.point_at(rope.nearest_to(hand)), hand);
    if (line.index == just_left_) {
      if (away_px > reach_px) just_left_.reset();
    } else if (away_px <= reach_px) {
      best = &line;
      reach_px = away_px;
    }
  }
  if (best == nullptr) return;
  Rope& rope = best->holds->rope();
  const Rope::Tether arm{rope.nearest_to(hand), {body_, offset_}, {.most_px = reach_px}};
  hold_ = {*best, rope.tethers.insert(rope.tethers.end(), arm), step.physics.mass(body_)};
  best->holds->load(hold_->kg);
  // The rope is swept along, so that taking it costs no speed.
  for (Rope::Node& node : rope.nodes) {
    const double share = node.along < arm.along ? node.along / arm.along
                         : rope.tip             ? (1 - node.along) / (1 - arm.along)
                                                : 1;
    node.velocity = mix(node.velocity, step.physics.velocity(body_), share);
    if (node.is_cut) break;
  }
}

void Hands::let_go() {
  if (!hold_) return;
  hold_->line.holds->rope().tethers.erase(hold_->arm);
  hold_->line.holds->load(-hold_->kg);
  just_left_ = hold_->line.index;
  hold_.reset();
}

std::optional<ObjectIndex> Hands::holding() const {
  return hold_ ? std::optional(hold_->line.index) : std::nullopt;
}

}  // namespace tendril::sim
