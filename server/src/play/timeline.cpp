#include "server/src/play/timeline.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>

#include "authoring/src/play/playback.h"

namespace tendril::server {
namespace {

constexpr std::size_t kMaxRecordedInputs = 500'000;

// Ten seconds, or less for a scene whose poses are large.
std::size_t poses_to_keep(const Scene& scene) {
  return std::clamp<std::size_t>(30'000 / (scene.object_ids().size() + 1), 4, 10 * kTicksPerSecond);
}

}  // namespace

Timeline::Timeline(const Scene& scene)
    : scene_(scene),
      world_(World(scene)),
      recent_{world_->pose()},
      recent_limit_(poses_to_keep(scene)),
      shown_(recent_.front()) {}

void Timeline::step(std::span<const Input> input) {
  const std::int64_t now = shown_.tick();
  if (!world_) return seek(now + 1);
  if (sim::has_physics(scene_)) {
    record_is_whole_ = record_is_whole_ && now < sim::kMaxPhysicsTick &&
                       record_.size() + input.size() <= kMaxRecordedInputs;
    if (record_is_whole_) {
      for (const Input& each : input) record_.push_back({now, each});
    }
  }
  step_world(input);
  remember_pose();
  end_tick_ = now + 1;
  show(recent_.back());
}

void Timeline::seek(std::int64_t tick) {
  if (!recent_.empty() && tick >= recent_.front().tick() && tick <= recent_.back().tick()) {
    return show(recent_[tick - recent_.front().tick()]);
  }
  if (!sim::has_physics(scene_)) {
    sim::Playback playback(scene_);
    recent_ = {playback.pose_at(tick)};
    world_ = std::move(playback).release();
    return show(recent_.back());
  }
  if (tick > sim::kMaxPhysicsTick || !record_is_whole_) {
    throw InputError(fmt::format("a world is replayed only up to tick {}; restart it to go back",
                                 sim::kMaxPhysicsTick));
  }
  if (!world_ || tick < world_->tick()) begin_world();
  replay_target_ = tick;
  if (tick <= world_->tick() + 1) replay({});
}

void Timeline::forget_future() {
  const std::int64_t now = tick();
  if (world_ && world_->tick() > now) {
    if (!record_is_whole_)
      throw InputError("this world has run too long to be changed in its past");
    begin_world();
    seek(now);
  }
  record_.resize(first_record_at(now));
  end_tick_ = now;
}

void Timeline::restart(std::vector<sim::TimedInput> record, std::int64_t end_tick) {
  record_ = std::move(record);
  record_is_whole_ = true;
  end_tick_ = end_tick;
  begin_world();
  show(recent_.back());
}

void Timeline::change_scene(const Scene& scene) {
  // New looks would undo what a test's input has set.
  const auto sets = [](const sim::TimedInput& timed) {
    return std::holds_alternative<SetInput>(timed.input);
  };
  const bool keeps_world =
      world_ && sim::same_motion(scene_, scene) && std::ranges::none_of(record_, sets);
  const std::int64_t now = tick();
  scene_ = scene;
  if (keeps_world) {
    sim::restyle(*world_, scene);
    for (Pose& pose : recent_) pose = sim::restyled(pose, scene);
    if (!is_replaying()) show(sim::restyled(shown_, scene));
    return;
  }
  recent_limit_ = poses_to_keep(scene);
  if (!record_is_whole_ || (now > sim::kMaxPhysicsTick && sim::has_physics(scene)))
    return restart();
  begin_world();
  seek(now);
}

void Timeline::replay(Time deadline) {
  const std::int64_t target = replay_target_.value_or(0);
  while (world_->tick() < target) {
    step_world(recorded_input(world_->tick()));
    if (target - world_->tick() < static_cast<std::int64_t>(recent_limit_)) {
      remember_pose();
    } else {
      recent_.clear();
    }
    if (world_->tick() < target && Clock::now() >= deadline) return;
  }
  cancel_replay();
}

void Timeline::cancel_replay() {
  if (!is_replaying()) return;
  if (recent_.empty()) remember_pose();
  show(recent_.back());
}

void Timeline::begin_world() {
  replay_target_.reset();
  world_.reset();  // first, to hold one world at a time
  recent_.clear();
  world_.emplace(scene_);
  remember_pose();
}

void Timeline::step_world(std::span<const Input> input) {
  try {
    world_->step(input);
  } catch (...) {
    world_.reset();
    replay_target_.reset();
    if (!recent_.empty()) show(recent_.back());
    throw;
  }
}

void Timeline::remember_pose() {
  recent_.push_back(world_->pose());
  while (recent_.size() > recent_limit_) recent_.pop_front();
}

std::size_t Timeline::first_record_at(std::int64_t tick) const {
  const auto is_earlier = [&](const sim::TimedInput& timed) { return timed.tick < tick; };
  return std::partition_point(record_.begin(), record_.end(), is_earlier) - record_.begin();
}

std::vector<Input> Timeline::recorded_input(std::int64_t tick) const {
  std::vector<Input> input;
  for (std::size_t i = first_record_at(tick); i < record_.size() && record_[i].tick == tick; ++i) {
    input.push_back(record_[i].input);
  }
  return input;
}

void Timeline::show(const Pose& pose) {
  shown_ = pose;
  ++revision_;
  replay_target_.reset();
  end_tick_ = std::max(end_tick_, pose.tick());
}

}  // namespace tendril::server
