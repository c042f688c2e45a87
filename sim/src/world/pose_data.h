#pragma once

#include <tendril/sim/world.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/src/scene/scene_data.h"

namespace tendril::sim {

struct PoseData {
  Scene scene;
  std::int64_t tick = 0;
  std::vector<std::shared_ptr<const State>> states;  // one for each object, or none at all
  std::optional<Point> followed;                     // where a lagging camera has got to

  const SceneData& data() const { return SceneData::of(scene); }
  double seconds() const { return static_cast<double>(tick) / kTicksPerSecond; }
  Transform placement_of(ObjectIndex index) const {
    return data().objects[index].object->placement(Moment(*this, index));
  }

  static const PoseData& of(const Pose& pose) { return *pose.data_; }
  static Pose share(std::shared_ptr<const PoseData> data) { return Pose(std::move(data)); }
};

}  // namespace tendril::sim
