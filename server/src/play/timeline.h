// A world, the input that made it, and the moment of it that is shown. Box2D cannot be rewound, so
// recent poses are kept, and any other moment is reached by replaying the input from tick 0.

#pragma once

#include <tendril/sim/world.h>

#include <deque>
#include <optional>
#include <vector>

#include "authoring/src/scenes/scene_tests.h"
#include "server/src/clock.h"

namespace tendril::server {

// `step` and `replay` throw InputError if the world blows up; the last good pose then stays.
class Timeline {
 public:
  explicit Timeline(const Scene& scene);

  const Scene& scene() const { return scene_; }
  // During a replay, the pose from before it.
  const Pose& shown() const { return shown_; }
  // Rises whenever `shown` changes.
  std::uint64_t revision() const { return revision_; }
  // The tick that is shown, or that will be after the replay.
  std::int64_t tick() const { return replay_target_.value_or(shown_.tick()); }
  // The last tick that has been played. Up to it, the input is that of the record.
  std::int64_t end_tick() const { return end_tick_; }
  const std::vector<sim::TimedInput>& record() const { return record_; }
  // False once play has gone on too long to keep its input.
  bool can_replay() const { return record_is_whole_; }

  // Plays on from the end, which must be what is shown.
  void step(std::span<const Input> input);
  // Throws InputError for a tick that cannot be reached.
  void seek(std::int64_t tick);
  // Makes the present tick the end, so that new input can take another course from it.
  void forget_future();
  void restart(std::vector<sim::TimedInput> record = {}, std::int64_t end_tick = 0);
  // Keeps the world if only the looks differ, and replays it otherwise.
  void change_scene(const Scene& scene);

  bool is_replaying() const { return replay_target_.has_value(); }
  std::int64_t replayed_ticks() const { return world_ ? world_->tick() : 0; }
  // Makes at least one step, and more until `deadline`.
  void replay(Time deadline);
  // Shows the moment that the replay has reached.
  void cancel_replay();

 private:
  void begin_world();
  void step_world(std::span<const Input> input);
  void remember_pose();
  std::vector<Input> recorded_input(std::int64_t tick) const;
  std::size_t first_record_at(std::int64_t tick) const;
  void show(const Pose& pose);

  Scene scene_;
  std::optional<World> world_;  // empty after it blew up
  std::deque<Pose> recent_;     // of successive ticks, up to the world's
  std::size_t recent_limit_ = 1;
  Pose shown_;
  std::uint64_t revision_ = 1;
  std::optional<std::int64_t> replay_target_;
  std::vector<sim::TimedInput> record_;
  bool record_is_whole_ = true;
  std::int64_t end_tick_ = 0;
};

}  // namespace tendril::server
