#include "sim/src/tooling/inspection.h"

#include "sim/src/world/pose_data.h"

namespace tendril::sim {

std::string inspect_json(const Pose& pose) {
  const PoseData& data = PoseData::of(pose);
  Json objects = Json::map();
  for (ObjectIndex i = 0; i < data.data().objects.size(); ++i) {
    const SceneObject& entry = data.data().objects[i];
    const Moment now(data, i);
    Json shown = now.settings.json();
    shown.set("kind", entry.kind->name).set("id", entry.id);
    if (entry.corridor) shown.set("active", data.is_present(i));
    entry.object->inspect(now, shown);
    objects.add(entry.id, std::move(shown));
  }
  Json world = Json::map();
  return world.add("tick", data.tick).add("objects", std::move(objects)).pretty();
}

std::vector<std::uint64_t> motion_hashes(const Pose& pose) {
  const PoseData& data = PoseData::of(pose);
  std::vector<std::uint64_t> hashes(data.data().objects.size());
  for (ObjectIndex i = 0; i < data.states.size(); ++i) {
    Hasher hasher;
    if (data.states[i]) data.states[i]->hash(hasher);
    hashes[i] = hasher.value();
  }
  return hashes;
}

std::vector<std::uint64_t> solid_hashes(const Scene& scene) {
  std::vector<std::uint64_t> hashes;
  for (const SceneObject& entry : SceneData::of(scene).objects) {
    std::uint64_t& hash = hashes.emplace_back(entry.object->motion_digest());
    if (!entry.kind->is_solid && hash == 0) continue;
    // Only what the file gives, so that a key which a later release adds changes no record.
    for (const Field& field : entry.settings.table().fields()) {
      if (!field.motion || !entry.settings.given(field.name)) continue;
      const Value& value = *entry.settings.find(field.name);
      const Json shown = value.animated() ? value.source : entry.settings.json(field);
      hash = hash_bytes(std::string(field.name) + shown.compact(), hash);
    }
  }
  return hashes;
}

}  // namespace tendril::sim
