#include "sim/src/model/scene_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/model/group_keys.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

std::vector<std::string> ids_in(const SceneData& scene) {
  std::vector<std::string> ids;
  ids.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) ids.push_back(object.id);
  return ids;
}

std::string text_of(const Place& place) {
  return place.line > 0 ? fmt::format("{}:{}:{}", place.file, place.line, place.column)
                        : place.file;
}

}  // namespace

Space space_inside(const Space& outer, const Settings& group) {
  return outer.inner(group.get(kGrouping.at), group.get(kGrouping.angle),
                     group.get(kGrouping.scale), group.get(kGrouping.mirror));
}

bool matches_wildcards(std::string_view pattern, std::string_view id) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == id;
  if (!id.starts_with(pattern.substr(0, star))) return false;
  for (std::size_t used = star; star != std::string_view::npos;) {
    id.remove_prefix(used);
    pattern.remove_prefix(star + 1);
    star = pattern.find('*');
    if (star == std::string_view::npos) break;
    used = id.find(pattern.substr(0, star));
    if (used == std::string_view::npos) return false;
    used += star;
  }
  return id.ends_with(pattern);
}

std::string no_such_object(std::string_view id, const std::vector<std::string>& known) {
  return "no object has the id " + in_quotes(id) + suggest(id, known, "ids");
}

InputError used_at(const InputError& error, const Place& use) {
  return {error.place(), error.cause() + " (used at " + text_of(use) + ")"};
}

ObjectIndex SceneData::index_of(std::string_view id) const {
  const auto found = indices.find(id);
  if (found == indices.end())
    throw InputError({settings.place().file}, no_such_object(id, ids_in(*this)));
  return found->second;
}

std::vector<bool> SceneData::select(const std::vector<std::string>& ids) const {
  std::vector<bool> chosen(objects.size(), ids.empty());
  for (const std::string& id : ids) {
    std::vector<ObjectIndex> named;
    const bool is_pattern = !indices.contains(id);
    for (ObjectIndex i = 0; is_pattern && i < objects.size(); ++i) {
      if (matches_wildcards(id, objects[i].id)) named.push_back(i);
    }
    if (named.empty()) named = {index_of(id)};
    for (const ObjectIndex first : named) {
      for (ObjectIndex i = first; i < objects[first].end; ++i) chosen[i] = true;
    }
  }
  return chosen;
}

InputError SceneData::traced(const InputError& error, std::optional<ObjectIndex> group) const {
  if (!group) return error;
  const Settings& use = objects[*group].settings;
  return traced(use.has(kGrouping.file) ? used_at(error, use.place(kGrouping.file)) : error,
                objects[*group].group);
}

ObjectIndex SceneData::find(const Settings& owner, const Field& key) const {
  const auto found = indices.find(owner.text(key));
  if (found == indices.end()) owner.fail(key, no_such_object(owner.text(key), ids_in(*this)));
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
  return fmt::format("{}: warning: {}", text_of(place), cause);
}

}  // namespace tendril::sim

namespace tendril {

PixelSize Scene::size() const { return data_->size; }

std::vector<std::string> Scene::object_ids() const { return sim::ids_in(*data_); }

}  // namespace tendril
