#include "authoring/src/edit/addresses.h"

#include <algorithm>

#include "authoring/src/edit/tunables.h"
#include "sim/src/model/group_keys.h"
#include "sim/src/model/scene_data.h"

namespace tendril::sim {
namespace {

// The groups around it, from the outermost, and then itself.
std::vector<const SceneObject*> way_to(const SceneData& scene, ObjectIndex index) {
  const SceneObject& object = scene.objects[index];
  std::vector<const SceneObject*> way;
  if (object.group) way = way_to(scene, *object.group);
  way.push_back(&object);
  return way;
}

bool shares_its_members(const SceneObject* group) {
  return group->settings.has(kGrouping.file) || group->settings.has(kGrouping.copies);
}

bool is_changed_by_a_set(const Settings& settings) {
  return std::ranges::any_of(settings.table().fields(), [&](const Field& field) {
    return settings.has(field) &&
           (settings.find(field)->layer > 0 ||
            std::ranges::any_of(settings.groups(field), is_changed_by_a_set));
  });
}

void step_into(Address& address, const SceneObject& object) {
  address.keys.emplace_back(kScene.objects.name);
  address.keys.push_back(std::to_string(object.position));
}

}  // namespace

Address address_of(const Scene& scene, const std::string& id) {
  const SceneData& data = SceneData::of(scene);
  Address address{data.settings.place().file};
  if (id == kSceneId) return address;
  const std::vector<const SceneObject*> way = way_to(data, data.index_of(id));
  for (const SceneObject* object : way) {
    step_into(address, *object);
    if (object == way.back()) break;
    // The outermost `set` has the last word.
    if (!shares_its_members(object) && !is_changed_by_a_set(way.back()->settings)) continue;
    address.keys.emplace_back(kGrouping.set.name);
    address.id_in_set = id.substr(object->id.size() + 1);
    break;
  }
  return address;
}

std::optional<Address> shared_address_of(const Scene& scene, const std::string& id) {
  const SceneData& data = SceneData::of(scene);
  if (!data.indices.contains(id)) return std::nullopt;
  const std::vector<const SceneObject*> way = way_to(data, data.index_of(id));
  if (std::none_of(way.begin(), way.end() - 1, shares_its_members)) return std::nullopt;
  Address address{way.back()->settings.place().file};
  for (std::size_t i = 0; i < way.size(); ++i) {
    const Settings* around = i > 0 ? &way[i - 1]->settings : nullptr;
    if (around != nullptr && around->has(kGrouping.file)) address.keys.clear();
    const bool is_a_copy = around != nullptr && around->has(kGrouping.copies);
    if (is_a_copy && i + 1 == way.size()) return std::nullopt;
    if (!is_a_copy) step_into(address, *way[i]);
  }
  return address;
}

}  // namespace tendril::sim
