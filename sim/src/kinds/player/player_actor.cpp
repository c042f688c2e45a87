#include "sim/src/kinds/player/player_actor.h"

#include <fmt/core.h>
#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/src/model/pose_data.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// From rest to full speed.
constexpr double kTicksToRun = 4;
constexpr double kTicksToRunInAir = 8;
constexpr int kGraceTicks = 6;
constexpr double kSwingShareOfGravity = 0.3;
constexpr double kLeapShareOfJump = 0.8;  // of its speed, from a rope
constexpr double kHardLandingPxPerS = 700;
constexpr double kTicksToRecover = 10;
// Faster than this away from the ground, it is no longer standing on it.
constexpr double kLiftOffPxPerS = 60;
constexpr int kMostWallsToClimb = 400;

double toward(double value, double target, double most) {
  return std::clamp(target, value - most, value + most);
}

}  // namespace

PlayerActor::PlayerActor(Physics& physics, const Settings& settings, const Standing& standing)
    : settings_(settings),
      self_(standing.self),
      scale_(standing.space.scale()),
      size_(settings.get(kPlayer.size) * scale_),
      body_(physics.add_walker(self_, standing.space.to_world(settings.get(kPlayer.at)), size_)) {
  state_.facing = standing.space.facing();
  physics.set_mass(body_, settings.get(kPlayer.mass));
}

void PlayerActor::connect(StepContext& step) {
  const SceneData& scene = step.pose.data();
  check_room(step, self_, kPlayer.at, scene.objects[self_].corridor.value_or(scene.first_corridor));
  hands_.emplace(step, body_, Point{0, -size_.y / 2});
}

void PlayerActor::check_room(const StepContext& step, ObjectIndex owner, const Key<Point>& key,
                             std::optional<CorridorIndex> corridor) const {
  const auto walls_at = [&](Point at) {
    std::vector<Wall> walls = step.physics.walls_in({at - size_ / 2, at + size_ / 2});
    std::erase_if(walls, [&](const Wall& wall) {
      const auto& own = step.pose.data().objects[wall.owner].corridor;
      return own && own != corridor;
    });
    return walls;
  };
  const SceneObject& entry = step.pose.data().objects[owner];
  const Point wanted = entry.settings.get(key);
  Point free = entry.space.to_world(wanted);
  std::vector<Wall> walls = walls_at(free);
  if (walls.empty()) return;
  const std::string& level = step.pose.data().objects[walls.front().owner].id;
  for (int i = 0; i < kMostWallsToClimb && !walls.empty(); ++i, walls = walls_at(free)) {
    for (const Wall& wall : walls) free.y = std::min(free.y, wall.box.low.y - size_.y / 2);
  }
  free = entry.space.from_world(free);
  entry.settings.fail(
      key, fmt::format("a player of {} x {} px with its centre at [{}, {}] is inside a wall of "
                       "{}; move it{}",
                       size_.x, size_.y, wanted.x, wanted.y, in_quotes(level),
                       walls.empty() ? fmt::format(", as to [{}, {}]", free.x, free.y) : ""));
}

void PlayerActor::on_input(StepContext& /*step*/, const Input& input) {
  const auto* action = std::get_if<ActionInput>(&input);
  if (action == nullptr) return;
  const double value = action->value > 0 ? std::min(action->value, 1.0) : 0;
  if (action->name == "left") left_ = value;
  if (action->name == "right") right_ = value;
  if (action->name == "grab") grab_held_ = value > 0;
  if (action->name != "jump") return;
  if (value > 0 && !jump_held_) jump_wanted_ticks_ = kGraceTicks;
  jump_held_ = value > 0;
}

void PlayerActor::before_step(StepContext& step) {
  const Settings now = step.settings();
  const Point gravity = step.physics.gravity();
  state_.at = step.physics.position(body_);
  // A lift may have set off or turned back since the last step, and takes the player with it.
  footing_ = footing_ || step.pose.tick == 0 ? step.physics.footing(body_) : ground(step.physics);
  if (footing_) flung_ = false;
  const double steering = right_ - left_;
  if (steering != 0) state_.facing = steering > 0 ? 1 : -1;
  hands_->update(step, grab_held_, now.get(kPlayer.reach) * scale_);
  if (hands_->holding() && !footing_) {
    step.physics.accelerate(body_, {steering * kSwingShareOfGravity * length(gravity), 0});
    carried_px_per_s_ = 0;
    flung_ = true;
  } else {
    run(step.physics, now, gravity);
  }
  if (footing_ || hands_->holding()) jump_allowed_ticks_ = kGraceTicks;
  if (jump_wanted_ticks_ > 0 && jump_allowed_ticks_ > 0) jump(step, now, gravity);
  jump_wanted_ticks_ = std::max(0, jump_wanted_ticks_ - 1);
  jump_allowed_ticks_ = std::max(0, jump_allowed_ticks_ - 1);
  state_.velocity = step.physics.velocity(body_);
}

void PlayerActor::run(Physics& physics, const Settings& now, Point gravity) {
  const double top_speed = now.get(kPlayer.speed) * scale_;
  const double wanted = top_speed * (right_ - left_);
  Point velocity = physics.velocity(body_);
  double own = velocity.x - (footing_ ? carried_px_per_s_ : 0);
  const bool coasts = flung_ && (wanted == 0 || own / wanted > 1);
  if (!coasts) own = toward(own, wanted, top_speed / (footing_ ? kTicksToRun : kTicksToRunInAir));
  carried_px_per_s_ = footing_ ? footing_->velocity.x : 0;
  velocity.x = own + carried_px_per_s_;
  if (footing_) {
    // It follows a slope or a lift, and does not slide.
    const Point normal = footing_->normal;
    velocity.y = footing_->velocity.y - own * normal.x / normal.y;
    physics.accelerate(body_, normal * dot(gravity, normal) - gravity);
  }
  physics.set_velocity(body_, velocity);
}

void PlayerActor::jump(StepContext& step, const Settings& now, Point gravity) {
  const double speed = std::sqrt(2 * std::abs(gravity.y) * now.get(kPlayer.jump) * scale_);
  Point velocity = step.physics.velocity(body_);
  if (flung_) {
    velocity.y = std::min(velocity.y, 0.0) / 2 - kLeapShareOfJump * speed;
  } else {
    velocity.y = std::min(footing_ ? footing_->velocity.y : 0, 0.0) - speed;
  }
  step.physics.set_velocity(body_, velocity);
  hands_->let_go();
  jump_wanted_ticks_ = jump_allowed_ticks_ = 0;
}

void PlayerActor::after_step(StepContext& step) {
  const bool was_falling = !footing_;
  const double fall_px_per_s = state_.velocity.y;
  footing_ = ground(step.physics);
  state_.landing = footing_ && was_falling
                       ? std::clamp(fall_px_per_s / kHardLandingPxPerS, 0.0, 1.0)
                       : toward(state_.landing, 0, 1 / kTicksToRecover);
  state_.run_px_per_s = footing_ ? step.physics.velocity(body_).x - footing_->velocity.x : 0;
  state_.walked_px += std::abs(state_.run_px_per_s) / kTicksPerSecond / scale_;
}

void PlayerActor::settle(StepContext& step) {
  was_sent_ = destination_.has_value();
  if (!destination_) return;
  hands_->let_go();
  step.physics.place(body_, *std::exchange(destination_, std::nullopt));
  footing_.reset();
  carried_px_per_s_ = state_.run_px_per_s = 0;
  jump_allowed_ticks_ = 0;
  flung_ = false;
}

Stride PlayerActor::stride(const Physics& physics) const {
  return {state_.at, physics.position(body_), size_, was_sent_};
}

std::optional<Footing> PlayerActor::ground(const Physics& physics) const {
  const std::optional<Footing> footing = physics.footing(body_);
  const bool is_leaving =
      footing && dot(physics.velocity(body_) - footing->velocity, footing->normal) > kLiftOffPxPerS;
  return is_leaving ? std::nullopt : footing;
}

std::shared_ptr<const State> PlayerActor::state(const Physics& physics) const {
  auto state = std::make_shared<PlayerState>(state_);
  state->at = physics.position(body_);
  state->velocity = physics.velocity(body_);
  state->supported = ground(physics).has_value();
  state->holding = hands_->holding();
  return state;
}

}  // namespace tendril::sim
