#pragma once

#include <tendril/sim/world.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/src/world/progress.h"

namespace tendril::sim {

struct PoseData {
  Scene scene;
  std::int64_t tick = 0;
  std::vector<std::shared_ptr<const State>> states;  // one for each object, or none at all
  std::optional<Point> followed;                     // where a lagging camera has got to
  Progress progress{data().first_corridor};

  const SceneData& data() const { return SceneData::of(scene); }
  double seconds() const { return static_cast<double>(tick) / kTicksPerSecond; }
  // What the object's own clock shows at this tick or a later one.
  double clock_s(ObjectIndex index, std::int64_t at_tick) const {
    const std::int64_t start = progress.start_of(data(), index).value_or(at_tick);
    return static_cast<double>(at_tick - start) / kTicksPerSecond;
  }
  bool is_present(ObjectIndex index) const {
    return data().objects[index].is_in(progress.corridor);
  }
  Transform placement_of(ObjectIndex index) const {
    return data().objects[index].object->placement(Moment(*this, index));
  }

  static const PoseData& of(const Pose& pose) { return *pose.data_; }
  static Pose share(std::shared_ptr<const PoseData> data) { return Pose(std::move(data)); }
};

}  // namespace tendril::sim
