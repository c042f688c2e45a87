// Runs a timeline by the wall clock, and feeds it the viewers' input. Nothing that was played is
// thrown away: a course that is left is kept as a branch.

#pragma once

#include <set>
#include <string>

#include "server/src/play/live_input.h"
#include "server/src/play/timeline.h"

namespace tendril::server {

struct Branch {
  std::uint32_t id = 0;
  std::int64_t fork_tick = 0;  // where it was left
  std::int64_t end_tick = 0;
  std::vector<sim::TimedInput> record;  // from tick 0
  std::set<std::int64_t> marks;
};

// Functions that move the timeline throw InputError as it does.
class Playhead {
 public:
  explicit Playhead(const Scene& scene) : timeline_(scene) {}

  const Timeline& timeline() const { return timeline_; }
  bool is_paused() const { return paused_; }
  double speed() const { return speed_; }
  const std::string& looped_test() const { return looped_test_; }
  const std::set<std::int64_t>& marks() const { return marks_; }
  // The one that was left last comes last.
  const std::vector<Branch>& branches() const { return branches_; }
  // These rise with each step, and with each that takes the input so far.
  std::uint64_t steps() const { return steps_; }
  std::uint64_t live_steps() const { return live_steps_; }
  Duration step_time() const { return step_time_; }

  // Does what is due, for a bounded time, and returns when more will be.
  Time advance(Time now);
  // The time until the next `advance` is not to be made up for.
  void rest() { next_step_at_ = {}; }

  // In the past, input that the scene has a use for starts a new course from there, and other input
  // is ignored. These return whether the course changed.
  bool play(ViewerId viewer, Input input);
  bool play_pad(ViewerId viewer, const std::string& control, double value);
  void release(ViewerId viewer);

  void pause(bool paused) { paused_ = paused; }
  void set_speed(double factor) { speed_ = factor; }
  void seek(std::int64_t tick);
  void step_by(std::int64_t ticks);
  void restart();
  // Pauses at its end. The present course becomes a branch in its place.
  void return_to_branch(std::uint32_t id);
  // An empty name ends the loop.
  void loop(const std::string& test);
  void cancel_replay() { timeline_.cancel_replay(); }
  void mark(std::int64_t tick, bool marked);
  void clear_marks() { marks_.clear(); }
  void change_scene(const Scene& scene);

 private:
  void step();
  bool is_in_past() const;
  bool play_in_past(ViewerId viewer, const Input& input);
  void branch_off();
  void keep_course(std::int64_t fork_tick);
  void take_up(std::uint32_t branch_id);
  void load_looped_test();

  Timeline timeline_;
  LiveInput input_;
  bool paused_ = false;
  double speed_ = 1;
  Time next_step_at_;
  Time gave_way_at_;
  std::string looped_test_;
  std::set<std::int64_t> marks_;

  std::vector<Branch> branches_;
  std::uint32_t last_branch_id_ = 0;
  bool has_just_branched_ = false;  // and has not moved since
  // Presses in the past that will be of use only if they are dragged, by viewer and pointer.
  std::map<std::pair<ViewerId, int>, PointerInput> idle_presses_;

  std::uint64_t steps_ = 0;
  std::uint64_t live_steps_ = 0;
  Duration step_time_{};
};

}  // namespace tendril::server
