#pragma once

#include <tendril/sim/world.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/src/model/scene_data.h"

namespace tendril::sim {

// What actors have changed so far.
struct Progress {
  CorridorIndex corridor = 0;  // the active one
  // Of the objects that have been started or reset.
  std::map<ObjectIndex, std::optional<std::int64_t>> started_at;

  // The tick from which the object's clock has run, unless it stands at 0.
  std::optional<std::int64_t> start_of(const SceneData& scene, ObjectIndex index) const {
    if (const auto found = started_at.find(index); found != started_at.end()) return found->second;
    return scene.objects[index].is_held_back ? std::nullopt : std::optional<std::int64_t>(0);
  }
};

struct PoseData {
  Scene scene;
  std::int64_t tick = 0;
  std::vector<std::shared_ptr<const State>> states;  // one for each object, or none at all
  std::optional<Point> followed;                     // where a lagging camera has got to
  Progress progress{data().first_corridor};
  std::vector<Event> events;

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
  // At this tick or a later one, by the settings of this scene or of its next version.
  Space space_of(ObjectIndex index, std::int64_t at_tick, const SceneData& by) const;
  Space space_of(ObjectIndex index) const { return space_of(index, tick, data()); }
  // Where an object is in the world, and which way it faces.
  Transform placement_of(ObjectIndex index) const;

  static const PoseData& of(const Pose& pose) { return *pose.data_; }
  static Pose share(std::shared_ptr<const PoseData> data) { return Pose(std::move(data)); }
};

}  // namespace tendril::sim
