#include "sim/src/parts/wake.h"

#include "sim/src/model/pose_data.h"

namespace tendril::sim {
namespace {

struct WakeState : State {
  std::vector<Point> past;  // in the world, one for each tick, the latest first

  void hash(Hasher& hasher) const override { hasher.add_all(past); }
};

class WakeActor : public Actor {
 public:
  WakeActor(ObjectIndex leader, std::size_t (*ticks)(const Settings&))
      : leader_(leader), ticks_(ticks) {}

  void before_step(StepContext& step) override {
    std::vector<Point>& past = state_.past;
    past.insert(past.begin(), step.pose.placement_of(leader_)({}));
    past.resize(std::min(past.size(), ticks_(step.settings())));
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    return std::make_shared<WakeState>(state_);
  }

 private:
  ObjectIndex leader_;
  std::size_t (*ticks_)(const Settings&);
  WakeState state_;
};

}  // namespace

std::unique_ptr<Actor> start_wake(ObjectIndex leader, std::size_t (*ticks)(const Settings& now)) {
  return std::make_unique<WakeActor>(leader, ticks);
}

std::vector<Point> wake_of(const ObjectAtTick& now, ObjectIndex leader) {
  std::vector<Point> line{now.placement_of(leader)({})};
  const Space space = now.space();
  for (const Point point : now.state<WakeState>()->past) line.push_back(space.from_world(point));
  return line;
}

std::shared_ptr<const State> wake_between(const State& from, const State& to, double share) {
  auto state = std::make_shared<WakeState>(static_cast<const WakeState&>(from));
  const std::vector<Point>& other = static_cast<const WakeState&>(to).past;
  for (std::size_t i = 0; i < std::min(state->past.size(), other.size()); ++i) {
    state->past[i] = mix(state->past[i], other[i], share);
  }
  return state;
}

}  // namespace tendril::sim
