#include "server/src/play/playhead.h"

#include <tendril/error.h>

#include <algorithm>
#include <cmath>

#include "authoring/src/play/input_use.h"
#include "sim/src/model/scene_data.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;
using sim::InputUse;
using Phase = PointerInput::Phase;

// Stepping gives way to the viewers after this long, or later if they have taken long themselves.
constexpr Duration kLeastSlice = 12ms;
constexpr Duration kLongestSlice = 100ms;
// A world that is further behind the clock runs slowly instead of catching up.
constexpr auto kMaxLag = 250ms;
constexpr std::size_t kMaxMarks = 256;
constexpr std::size_t kMaxBranches = 32;
constexpr double kLeastDragPx = 6;
constexpr std::int64_t kTicksAfterLoopedInput = kTicksPerSecond;

// The tick up to which `own` is the same course as the branch.
std::int64_t parting_tick(const std::vector<sim::TimedInput>& own, const Branch& branch) {
  const auto [mine, its] = std::ranges::mismatch(
      own, branch.record,
      [](const auto& a, const auto& b) { return a.tick == b.tick && a.input == b.input; });
  return std::min(mine == own.end() ? branch.end_tick : mine->tick,
                  its == branch.record.end() ? branch.end_tick : its->tick);
}

}  // namespace

Time Playhead::advance(Time now) {
  if (timeline_.is_replaying() || paused_) rest();
  if (timeline_.is_replaying()) {
    timeline_.replay(now + kLeastSlice);
    return now;
  }
  if (paused_) return kNever;
  if (next_step_at_ < now - kMaxLag) next_step_at_ = now;
  const Duration interval = from_seconds(1 / (kTicksPerSecond * speed_));
  next_step_at_ = std::min(next_step_at_, now + interval);
  const Time start = Clock::now();
  const Time deadline = start + std::clamp(2 * (start - gave_way_at_), kLeastSlice, kLongestSlice);
  while (next_step_at_ <= now && !timeline_.is_replaying()) {
    step();
    next_step_at_ += interval;
    if (Clock::now() >= deadline) break;
  }
  gave_way_at_ = Clock::now();
  return next_step_at_;
}

void Playhead::step() {
  const Time start = Clock::now();
  has_just_branched_ = false;
  if (timeline_.tick() < timeline_.end_tick()) {
    timeline_.seek(timeline_.tick() + 1);
  } else if (!looped_test_.empty()) {
    load_looped_test();  // anew, as it may have been edited
  } else {
    timeline_.step(input_.take());
    ++live_steps_;
  }
  ++steps_;
  step_time_ = Clock::now() - start;
}

bool Playhead::play(ViewerId viewer, Input input) {
  if (auto* direct = std::get_if<ActionInput>(&input)) {
    const sim::Action* action = sim::actions_of(timeline_.scene()).find(direct->name);
    if (action == nullptr && begins_something(input)) return false;
    if (action != nullptr) direct->name = action->name;
  }
  if (is_in_past()) return play_in_past(viewer, input);
  idle_presses_.clear();
  input_.add(viewer, input);

  // A press that started this course has turned out to be the first finger of a pinch.
  const auto* pointer = std::get_if<PointerInput>(&input);
  if (!pointer || pointer->phase != Phase::kCancel) return false;
  if (!has_just_branched_ || input_.begins_anything()) return false;
  const std::int64_t tick = timeline_.tick();
  take_up(branches_.back().id);
  timeline_.seek(tick);
  return true;
}

bool Playhead::play_in_past(ViewerId viewer, const Input& input) {
  const auto* pointer = std::get_if<PointerInput>(&input);
  if (begins_something(input)) {
    const InputUse use = sim::use_of(timeline_.shown(), input);
    if (use == InputUse::kIfDragged) idle_presses_[{viewer, pointer->pointer}] = *pointer;
    if (use != InputUse::kNow) return false;
    branch_off();
    input_.add(viewer, input);
    return true;
  }
  const auto idle = pointer ? idle_presses_.find({viewer, pointer->pointer}) : idle_presses_.end();
  if (pointer == nullptr || idle == idle_presses_.end()) {
    input_.add(viewer, input);  // it may let go of what is held at the end
    return false;
  }
  const PointerInput press = idle->second;
  const Point moved = pointer->at_world_px - press.at_world_px;
  if (!pointer->lifts() && std::hypot(moved.x, moved.y) < kLeastDragPx) return false;
  idle_presses_.erase(idle);
  if (pointer->lifts()) return false;
  branch_off();
  input_.add(viewer, press);
  input_.add(viewer, input);
  return true;
}

bool Playhead::play_pad(ViewerId viewer, const std::string& control, double value) {
  const std::vector<std::string> actions = sim::actions_of(timeline_.scene()).on_pad(control);
  const bool branches = value > 0 && is_in_past();
  const auto is_used = [&](const std::string& action) {
    return sim::use_of(timeline_.shown(), ActionInput{action, value}) == InputUse::kNow;
  };
  if (branches && std::ranges::none_of(actions, is_used)) return false;
  if (branches) branch_off();
  input_.add_pad(viewer, control, actions, value);
  return branches;
}

void Playhead::release(ViewerId viewer) {
  input_.release(viewer);
  std::erase_if(idle_presses_, [&](const auto& press) { return press.first.first == viewer; });
}

bool Playhead::is_in_past() const {
  return timeline_.tick() < timeline_.end_tick() || !looped_test_.empty();
}

void Playhead::branch_off() {
  const std::uint32_t id_before = last_branch_id_;
  keep_course(timeline_.tick());
  has_just_branched_ = last_branch_id_ != id_before;
  timeline_.forget_future();
  looped_test_.clear();
  marks_.erase(marks_.upper_bound(timeline_.tick()), marks_.end());
  input_.take_over_from(timeline_.record());
}

// A test is in the file already.
void Playhead::keep_course(std::int64_t fork_tick) {
  const std::int64_t end_tick = timeline_.end_tick();
  if (!looped_test_.empty() || !timeline_.can_replay() || end_tick <= fork_tick) return;
  const auto is_press = [](const sim::TimedInput& timed) { return begins_something(timed.input); };
  if (fork_tick == 0 && marks_.empty() && std::ranges::none_of(timeline_.record(), is_press))
    return;
  if (branches_.size() == kMaxBranches) {
    branches_.erase(std::ranges::min_element(
        branches_, {}, [](const Branch& branch) { return branch.end_tick - branch.fork_tick; }));
  }
  branches_.push_back({++last_branch_id_, fork_tick, end_tick, timeline_.record(), marks_});
}

// Shows its tick 0.
void Playhead::take_up(std::uint32_t branch_id) {
  const auto found = std::ranges::find(branches_, branch_id, &Branch::id);
  if (found == branches_.end()) throw InputError("that branch is no longer kept");
  Branch branch = std::move(*found);
  branches_.erase(found);
  keep_course(parting_tick(timeline_.record(), branch));
  has_just_branched_ = false;
  looped_test_.clear();
  marks_ = std::move(branch.marks);
  timeline_.restart(std::move(branch.record), branch.end_tick);
  input_.take_over_from(timeline_.record());
}

void Playhead::return_to_branch(std::uint32_t id) {
  take_up(id);
  paused_ = true;
  timeline_.seek(timeline_.end_tick());
}

void Playhead::seek(std::int64_t tick) {
  has_just_branched_ = false;
  timeline_.seek(std::max<std::int64_t>(tick, 0));
}

void Playhead::step_by(std::int64_t ticks) {
  paused_ = true;
  const std::int64_t target = timeline_.tick() + ticks;
  if (ticks > 0 && !timeline_.is_replaying()) step();  // with the input that is waiting
  if (ticks != 1 || timeline_.is_replaying()) seek(target);
}

void Playhead::restart() {
  keep_course(0);
  has_just_branched_ = false;
  input_.take_over_from({});
  marks_.clear();
  if (looped_test_.empty()) return timeline_.restart();
  load_looped_test();
}

void Playhead::loop(const std::string& test) {
  if (test.empty()) {
    if (!looped_test_.empty()) branch_off();
    return;
  }
  std::string name = sim::find_test(timeline_.scene(), test).name;
  keep_course(0);
  looped_test_ = std::move(name);
  paused_ = false;
  restart();
}

void Playhead::load_looped_test() {
  const sim::SceneTest test = sim::find_test(timeline_.scene(), looped_test_);
  const std::int64_t last_input = test.input.empty() ? 0 : test.input.back().tick;
  const std::int64_t last_snapshot = test.snapshots.empty() ? 0 : test.snapshots.back();
  timeline_.restart(test.input, std::max(last_input + kTicksAfterLoopedInput, last_snapshot));
}

void Playhead::mark(std::int64_t tick, bool marked) {
  if (!marked) {
    marks_.erase(tick);
  } else if (marks_.size() < kMaxMarks) {
    marks_.insert(std::min(tick, timeline_.end_tick()));
  }
}

void Playhead::change_scene(const Scene& scene) {
  timeline_.change_scene(scene);
  if (looped_test_.empty()) return;
  const auto is_looped = [&](const sim::SceneTest& test) { return test.name == looped_test_; };
  if (std::ranges::none_of(sim::tests_of(scene), is_looped)) branch_off();
}

}  // namespace tendril::server
