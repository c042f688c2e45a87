#include "server/src/play/player.h"

#include <tendril/error.h>

#include <algorithm>

#include "authoring/src/scenes/scene_tests.h"
#include "sim/src/model/scene_data.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

// Stepping gives way to the viewers after this long.
constexpr auto kTimeSlice = 12ms;
// A world that is further behind the clock runs slowly instead of catching up.
constexpr auto kMaxLag = 100ms;
constexpr std::size_t kMaxMarks = 256;
constexpr std::int64_t kTicksAfterLoopedInput = kTicksPerSecond;

}  // namespace

Time Player::advance(Time now) {
  if (timeline_.is_replaying()) {
    timeline_.replay(now + kTimeSlice);
    return now;
  }
  if (paused_) return kNever;
  if (next_step_at_ < now - kMaxLag) next_step_at_ = now;
  const Duration interval = from_seconds(1 / (kTicksPerSecond * speed_));
  next_step_at_ = std::min(next_step_at_, now + interval);
  const Time deadline = Clock::now() + kTimeSlice;
  while (next_step_at_ <= now && !timeline_.is_replaying()) {
    step();
    next_step_at_ += interval;
    if (Clock::now() >= deadline) break;
  }
  return next_step_at_;
}

void Player::step() {
  const Time start = Clock::now();
  if (timeline_.tick() < timeline_.end_tick()) {
    timeline_.seek(timeline_.tick() + 1);
  } else if (!looped_test_.empty()) {
    load_looped_test();  // anew, as it may have been edited
  } else {
    timeline_.step(input_.take());
    ++live_steps_;
  }
  step_time_ = Clock::now() - start;
}

bool Player::play(ViewerId viewer, Input input) {
  if (auto* direct = std::get_if<ActionInput>(&input)) {
    const sim::Action* action = sim::actions_of(timeline_.scene()).find(direct->name);
    if (action == nullptr && begins_something(input)) return false;
    if (action != nullptr) direct->name = action->name;
  }
  const bool branches = begins_something(input) && branch_off();
  input_.add(viewer, std::move(input));
  return branches;
}

bool Player::play_pad(ViewerId viewer, const std::string& control, double value) {
  const std::vector<std::string> actions = sim::actions_of(timeline_.scene()).on_pad(control);
  const bool branches = value > 0 && !actions.empty() && branch_off();
  input_.add_pad(viewer, control, actions, value);
  return branches;
}

bool Player::branch_off() {
  const bool in_past = timeline_.tick() < timeline_.end_tick() || !looped_test_.empty();
  if (in_past) leave_record();
  return in_past;
}

void Player::leave_record() {
  timeline_.forget_future();
  looped_test_.clear();
  marks_.erase(marks_.upper_bound(timeline_.tick()), marks_.end());
  input_.take_over_from(timeline_.record());
}

void Player::seek(std::int64_t tick) { timeline_.seek(std::max<std::int64_t>(tick, 0)); }

void Player::step_by(std::int64_t ticks) {
  paused_ = true;
  const std::int64_t target = timeline_.tick() + ticks;
  if (ticks > 0 && !timeline_.is_replaying()) step();  // with the input that is waiting
  if (ticks != 1 || timeline_.is_replaying()) seek(target);
}

void Player::restart() {
  input_ = {};
  marks_.clear();
  if (looped_test_.empty()) return timeline_.restart();
  load_looped_test();
}

void Player::loop(const std::string& test) {
  if (test.empty()) {
    if (!looped_test_.empty()) leave_record();
    return;
  }
  looped_test_ = sim::find_test(timeline_.scene(), test).name;
  paused_ = false;
  restart();
}

void Player::load_looped_test() {
  const sim::SceneTest& test = sim::find_test(timeline_.scene(), looped_test_);
  const std::int64_t last_input = test.input.empty() ? 0 : test.input.back().tick;
  const std::int64_t last_snapshot = test.snapshots.empty() ? 0 : test.snapshots.back();
  timeline_.restart(test.input, std::max(last_input + kTicksAfterLoopedInput, last_snapshot));
}

void Player::mark(std::int64_t tick, bool marked) {
  if (!marked) {
    marks_.erase(tick);
  } else if (marks_.size() < kMaxMarks) {
    marks_.insert(std::min(tick, timeline_.end_tick()));
  }
}

void Player::change_scene(const Scene& scene) {
  timeline_.change_scene(scene);
  const std::vector<sim::SceneTest>& tests = sim::tests_of(scene);
  const auto is_looped = [&](const sim::SceneTest& test) { return test.name == looped_test_; };
  if (!looped_test_.empty() && std::none_of(tests.begin(), tests.end(), is_looped)) leave_record();
}

}  // namespace tendril::server
