#include "sim/src/model/scene_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/src/text.h"

namespace tendril::sim {
namespace {

std::vector<std::string> ids_in(const SceneData& scene) {
  std::vector<std::string> ids;
  ids.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) ids.push_back(object.id);
  return ids;
}

std::string no_such_object(const SceneData& scene, std::string_view id) {
  return "no object has the id " + in_quotes(id) + suggest(id, ids_in(scene), "ids");
}

}  // namespace

ObjectIndex SceneData::index_of(std::string_view id) const {
  const auto found = indices.find(id);
  if (found == indices.end()) throw InputError({settings.place().file}, no_such_object(*this, id));
  return found->second;
}

ObjectIndex SceneData::find(const Settings& owner, const Field& key) const {
  const auto found = indices.find(owner.text(key));
  if (found == indices.end()) owner.fail(key, no_such_object(*this, owner.text(key)));
  return found->second;
}

CorridorIndex SceneData::find_corridor(const Settings& owner, const Key<std::string>& key) const {
  const std::string& name = owner.get(key);
  const auto found = std::ranges::find(corridors, name);
  if (found != corridors.end()) return found - corridors.begin();
  owner.fail(key, "no level has the corridor " + in_quotes(name) +
                      (corridors.empty() ? R"(; give a level that "corridor")"
                                         : suggest(name, corridors, "corridors")));
}

std::string warning_at(const Place& place, const std::string& cause) {
  const std::string line = place.line > 0 ? fmt::format(":{}:{}", place.line, place.column) : "";
  return fmt::format("{}{}: warning: {}", place.file, line, cause);
}

}  // namespace tendril::sim

namespace tendril {

PixelSize Scene::size() const { return data_->size; }

std::vector<std::string> Scene::object_ids() const { return sim::ids_in(*data_); }

}  // namespace tendril
