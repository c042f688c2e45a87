#include "sim/src/load/build_scene.h"

#include <fmt/core.h>
#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "sim/src/assets/assets.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/load/expand.h"
#include "sim/src/model/build_context.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxCorridors = 1'000;

PixelSize size_of(const Settings& settings) {
  const Point size = settings.get(kScene.size);
  if (size.x != std::floor(size.x) || size.y != std::floor(size.y)) {
    settings.fail(kScene.size, R"("size" must be in whole pixels)");
  }
  raster::check_picture_size(size.x, size.y, settings.place(kScene.size));
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

// Each noise gets a stream of its own, and every animation is fitted to the loop.
void time_animations(SceneData& scene, Settings& settings, std::optional<ObjectIndex> object,
                     const std::string& id) {
  settings.change_animations([&](Track& track, const std::string& name, const Place& /*place*/) {
    track.noise_seed = Random(scene.seed(), id + "." + name).bits();
  });
  LoopFitter(scene.loop, object, scene.loop_notes).fit_animations(settings);
}

void read_object(SceneData& scene, const ObjectDraft& draft) {
  const std::string owner = fmt::format("{} {}", draft.kind->name, in_quotes(draft.id));
  Settings settings = read_settings(*draft.keys, draft.kind->table, owner);
  time_animations(scene, settings, scene.objects.size(), draft.id);
  const auto [first, is_new] = scene.indices.emplace(draft.id, scene.objects.size());
  if (!is_new) {
    throw InputError(
        settings.place(kObject.id),
        fmt::format("the id {} is repeated; the object on line {} has it too", in_quotes(draft.id),
                    scene.objects[first->second].settings.place().line));
  }
  scene.objects.push_back({draft.id, draft.kind, settings});
  if (!draft.kind->opens_corridor || !settings.has(kObject.corridor)) return;
  const std::string& name = settings.get(kObject.corridor);
  if (std::ranges::count(scene.corridors, name) == 0) scene.corridors.push_back(name);
  if (scene.corridors.size() > kMaxCorridors) {
    settings.fail(kObject.corridor, "the scene is past the limit of 1,000 corridors");
  }
}

SceneData read(Node& root, Kinds kinds, const LoopWish& loop) {
  SceneData scene{read_settings(root, table_of<kScene>(), "")};
  scene.loop = loop;
  time_animations(scene, scene.settings, std::nullopt, "");
  scene.size = size_of(scene.settings);
  scene.actions = Actions(scene.settings.get(kScene.actions));
  for (const ObjectDraft& draft : expand(root, kinds)) read_object(scene, draft);
  for (SceneObject& object : scene.objects) {
    if (!object.settings.has(kObject.corridor)) continue;
    object.corridor = scene.find_corridor(object.settings, kObject.corridor);
  }
  if (scene.settings.has(kScene.corridor)) {
    scene.first_corridor = scene.find_corridor(scene.settings, kScene.corridor);
  }
  return scene;
}

void aim_camera(SceneData& scene) {
  Settings camera = *scene.settings.get(kScene.camera);
  camera.choose({kCamera.at, kCamera.follow});
  if (camera.has(kCamera.follow)) {
    scene.camera_follows = scene.find(camera, kCamera.follow);
    scene.has_history |= camera.get(kCamera.lag) > 0 || camera.animated(kCamera.lag);
  }
  if (!camera.get(kCamera.confined)) return;
  if (scene.grounds.empty())
    camera.fail(kCamera.confined, R"("confined" needs a level; or use "limits")");
  if (camera.has(kCamera.limits))
    camera.fail(kCamera.confined, R"(give either "limits" or "confined", not both)");
}

MadeTextures build(SceneData& scene, const Resolver& files, const MadeTextures* earlier) {
  Groups all;
  for (const SceneObject& entry : scene.objects) all.push_back(entry.settings);
  TextureShelf textures(scene.settings.get(kScene.textures), all, scene.seed(), files, earlier);
  BuildContext::Tally tally;
  for (ObjectIndex index = 0; index < scene.objects.size(); ++index) {
    SceneObject& entry = scene.objects[index];
    BuildContext context(scene, index, textures, tally);
    entry.object = entry.kind->build(entry.settings, context);
    scene.has_history |= entry.object->has_history();
    if (entry.object->ground()) scene.grounds.push_back(index);
    for (const ObjectIndex held : entry.object->holds_back())
      scene.objects[held].is_held_back = true;
  }
  scene.warnings = std::move(tally.warnings);
  scene.loop_notes.insert(scene.loop_notes.end(), tally.loop_notes.begin(), tally.loop_notes.end());
  aim_camera(scene);
  return textures.made();
}

}  // namespace

Scene build_scene(Node document, Kinds kinds, const Resolver& files, const LoopWish& loop,
                  MadeTextures* textures) {
  const auto data = std::make_shared<SceneData>(read(document, kinds, loop));
  const auto assets = std::make_shared<Assets>();
  assets->textures = build(*data, AssetRecorder(files, *assets), textures);
  data->assets = assets;

  Scene scene = SceneData::share(data);
  const World trial(scene);  // only a world can count its bodies and contacts
  if (textures != nullptr) *textures = assets->textures;
  return scene;
}

}  // namespace tendril::sim
