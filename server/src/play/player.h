// Runs a timeline by the wall clock, and feeds it the viewers' input.

#pragma once

#include <set>
#include <string>

#include "server/src/play/live_input.h"
#include "server/src/play/timeline.h"

namespace tendril::server {

// Functions that move the timeline throw InputError as it does.
class Player {
 public:
  explicit Player(const Scene& scene) : timeline_(scene) {}

  const Timeline& timeline() const { return timeline_; }
  bool is_paused() const { return paused_; }
  double speed() const { return speed_; }
  const std::string& looped_test() const { return looped_test_; }
  const std::set<std::int64_t>& marks() const { return marks_; }
  // Rises each time that a step takes the input so far.
  std::uint64_t live_steps() const { return live_steps_; }
  Duration step_time() const { return step_time_; }

  // Does what is due, for a bounded time, and returns when more will be.
  Time advance(Time now);

  // Input that takes hold of something in the past starts a new course from there. Returns whether
  // it did.
  bool play(ViewerId viewer, Input input);
  bool play_pad(ViewerId viewer, const std::string& control, double value);
  void release(ViewerId viewer) { input_.release(viewer); }

  void pause(bool paused) { paused_ = paused; }
  void set_speed(double factor) { speed_ = factor; }
  void seek(std::int64_t tick);
  void step_by(std::int64_t ticks);
  void restart();
  // An empty name ends the loop.
  void loop(const std::string& test);
  void cancel_replay() { timeline_.cancel_replay(); }
  void mark(std::int64_t tick, bool marked);
  void clear_marks() { marks_.clear(); }
  void change_scene(const Scene& scene);

 private:
  void step();
  // Returns whether it was in the past.
  bool branch_off();
  void leave_record();
  void load_looped_test();

  Timeline timeline_;
  LiveInput input_;
  bool paused_ = false;
  double speed_ = 1;
  Time next_step_at_;
  std::string looped_test_;
  std::set<std::int64_t> marks_;
  std::uint64_t live_steps_ = 0;
  Duration step_time_{};
};

}  // namespace tendril::server
