#include "sim/src/scene/corridors.h"

#include <algorithm>

#include "sim/src/document/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxCorridors = 1'000;

}  // namespace

void assign_corridors(SceneData& scene) {
  for (const SceneObject& object : scene.objects) {
    if (object.kind->name != "level" || !object.settings.has("corridor")) continue;
    const std::string& name = object.settings.text("corridor");
    if (std::ranges::count(scene.corridors, name) == 0) scene.corridors.push_back(name);
    if (scene.corridors.size() > kMaxCorridors) {
      object.settings.fail("corridor", "the scene is past the limit of 1,000 corridors");
    }
  }
  for (SceneObject& object : scene.objects) {
    if (!object.settings.has("corridor")) continue;
    object.corridor = find_corridor(scene, object.settings, "corridor");
  }
  if (scene.settings.has("corridor")) {
    scene.first_corridor = find_corridor(scene, scene.settings, "corridor");
  }
}

CorridorIndex find_corridor(const SceneData& scene, const Settings& settings,
                            std::string_view field) {
  const std::string& name = settings.text(field);
  const auto found = std::ranges::find(scene.corridors, name);
  if (found != scene.corridors.end()) return found - scene.corridors.begin();
  settings.fail(field, "no level has the corridor " + in_quotes(name) +
                           (scene.corridors.empty() ? R"(; give a level that "corridor")"
                                                    : suggest(name, scene.corridors, "corridors")));
}

}  // namespace tendril::sim
