#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "sim/src/controls/action_mixer.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/physics/physics.h"
#include "sim/src/world/changes.h"

namespace tendril::sim {

class WorldState {
 public:
  explicit WorldState(const Scene& scene);

  // For the next step. See `Changes::add`.
  void set(const SetInput& input) { changes_.add(*pose_, input); }
  void step(std::span<const Input> inputs);
  // Only for a scene without history.
  void skip_to(std::int64_t tick);
  void restyle(const Scene& scene);
  const std::shared_ptr<const PoseData>& pose() const { return pose_; }

  static WorldState& of(World& world) { return *world.state_; }

 private:
  struct Held {
    std::unique_ptr<Grip> grip;
    ObjectIndex object;
    Point at;
  };

  void start_actors();
  void enter_corridor();
  void advance(std::span<const Input> inputs);
  void use_pointer(StepContext& step, const PointerInput& input);
  void take_topmost(StepContext& step, const PointerInput& input);
  void report_holds(PoseData& next);
  void record_pose(std::int64_t tick);
  [[noreturn]] void fail(ObjectIndex culprit, const std::string& cause) const;

  Scene started_from_;  // whose objects the actors refer to
  std::shared_ptr<const PoseData> pose_;
  Scene scene_ = started_from_;  // for the next pose
  Changes changes_{started_from_};
  ActionMixer actions_{actions_of(started_from_)};
  Progress progress_ = pose_->progress;
  Physics physics_;
  std::vector<std::unique_ptr<Actor>> actors_;
  std::map<int, Held> grips_;                      // by pointer
  std::vector<std::optional<ObjectIndex>> holds_;  // what each actor held after the last step
  std::vector<Event> events_;                      // of this step
  std::exception_ptr failure_;
};

}  // namespace tendril::sim
