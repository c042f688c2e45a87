#include "sim/src/inspect/inspect.h"

#include <nlohmann/json.hpp>

#include "sim/src/inspect/json.h"
#include "sim/src/model/pose_data.h"

namespace tendril::sim {

Json inspect_objects(const Pose& pose, const std::vector<std::string>& only) {
  const PoseData& data = PoseData::of(pose);
  const std::vector<bool> wanted = data.data().select(only);
  Json::object_t objects;
  objects.reserve(data.data().objects.size());
  for (ObjectIndex i = 0; i < data.data().objects.size(); ++i) {
    if (!wanted[i]) continue;
    const SceneObject& entry = data.data().objects[i];
    const ObjectAtTick now(data, i);
    Readings readings;
    readings.set("kind", std::string(entry.kind->name)).set("id", entry.id);
    if (entry.corridor) readings.set("active", data.is_present(i));
    entry.object->inspect(now, readings);
    objects.emplace_back(entry.id, json_of(now.settings)).second.update(json_of(readings));
  }
  return objects;
}

std::string inspect_json(const Pose& pose, const std::vector<std::string>& only) {
  return laid_out({{"tick", pose.tick()}, {"objects", inspect_objects(pose, only)}});
}

std::string inspect_line(const Pose& pose, const std::vector<std::string>& only) {
  return on_one_line({{"tick", pose.tick()}, {"objects", inspect_objects(pose, only)}});
}

}  // namespace tendril::sim
