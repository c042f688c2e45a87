#include "sim/src/load/build_scene.h"

#include <fmt/core.h>
#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "sim/src/assets/assets.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/load/drafts.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/group_keys.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxCorridors = 1'000;

// An error from `work` also names the places that use the parts around it.
template <typename Work>
void inside(const SceneData& scene, std::optional<ObjectIndex> group, const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw scene.traced(error, group);
  }
}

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
                     std::uint64_t seed, const std::string& stream) {
  settings.change_animations([&](Track& track, const std::string& name, const Place& /*place*/) {
    track.noise_seed = Random(seed, stream + "." + name).bits();
  });
  LoopFitter(scene.loop, object, scene.loop_notes).fit_animations(settings);
}

void place_in(const SceneObject& group, SceneObject& member) {
  member.space = space_inside(group.space, group.settings);
  member.is_carried =
      group.is_carried || group.settings.any_animated(kGrouping.at, kGrouping.angle);
  if (member.space.scale() >= kLeastScale && member.space.scale() <= kMostScale) return;
  group.settings.fail(kGrouping.scale,
                      "with the groups around it, its scale is not from 0.001 to 1000");
}

// The canvas would refuse them too, but without a place.
void check_effects(const SceneData& scene, const SceneObject& object) {
  int nested = 0;
  for (const SceneObject* each = &object; each != nullptr;
       each = each->group ? &scene.objects[*each->group] : nullptr) {
    const Settings& own = each->settings;
    if (own.has(kObject.shadow) || own.animated(kObject.blur) || own.get(kObject.blur) > 0)
      ++nested;
  }
  if (nested > raster::kMaxEffectNesting)
    object.settings.fail("with its groups, its blurs and shadows are past the limit of 4 deep");
}

void read_object(SceneData& scene, const ObjectDraft& draft) {
  const std::string owner = fmt::format("{} {}", draft.kind->name, in_quotes(draft.id));
  const Table& table = draft.kind->table;
  Settings settings = draft.kind->holds_objects
                          ? read_settings(own_keys_of(*draft.keys), table, owner)
                          : read_settings(*draft.keys, table, owner);
  time_animations(scene, settings, scene.objects.size(), draft.seed, draft.stream);
  const auto [first, is_new] = scene.indices.emplace(draft.id, scene.objects.size());
  if (!is_new) {
    throw InputError(
        settings.place(kObject.id),
        fmt::format("the id {} is repeated; the object on line {} has it too", in_quotes(draft.id),
                    scene.objects[first->second].settings.place().line));
  }
  scene.objects.push_back({.id = draft.id,
                           .kind = draft.kind,
                           .settings = settings,
                           .group = draft.group,
                           .position = draft.position,
                           .end = draft.end,
                           .seed = draft.seed,
                           .stream = draft.stream});
  if (draft.group) place_in(scene.objects[*draft.group], scene.objects.back());
  check_effects(scene, scene.objects.back());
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
  time_animations(scene, scene.settings, std::nullopt, scene.seed(), "");
  scene.size = size_of(scene.settings);
  scene.actions = Actions(scene.settings.get(kScene.actions));
  for (const ObjectDraft& draft : drafts_of(root, kinds)) {
    inside(scene, draft.group, [&] { read_object(scene, draft); });
  }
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

// Returns where each object finds its textures.
std::vector<TextureShelf::Scope> stock(TextureShelf& textures, const SceneData& scene) {
  std::vector<TextureShelf::Scope> scopes;
  for (const SceneObject& entry : scene.objects) {
    const Settings& own = entry.settings;
    textures.enter(scopes.emplace_back(entry.group ? scopes[*entry.group] : 0));
    inside(scene, entry.kind->holds_objects ? scopes.size() - 1 : entry.group, [&] {
      if (!entry.kind->holds_objects) return textures.expect_images_of(own);
      scopes.back() = enter_textures_of(own, textures);
    });
  }
  textures.enter(0);
  textures.read_files();
  for (ObjectIndex index = 0; index < scopes.size(); ++index) {
    if (!scene.objects[index].settings.offers(kGrouping.textures)) continue;
    textures.enter(scopes[index]);
    inside(scene, index, [&] { textures.read_files(); });
  }
  return scopes;
}

MadeTextures build(SceneData& scene, const Resolver& files, const MadeTextures* earlier) {
  TextureShelf textures(scene.settings.get(kScene.textures), scene.seed(), files, earlier);
  const std::vector<TextureShelf::Scope> scopes = stock(textures, scene);
  BuildContext::Tally tally;
  for (ObjectIndex index = 0; index < scene.objects.size(); ++index) {
    SceneObject& entry = scene.objects[index];
    BuildContext context(scene, index, textures, tally);
    textures.enter(scopes[index]);
    inside(scene, entry.group, [&] { entry.object = entry.kind->build(entry.settings, context); });
    scene.has_history |= entry.object->has_history();
    if (entry.object->ground()) scene.grounds.push_back(index);
    for (const ObjectIndex held : entry.object->holds_back())
      scene.objects[held].is_held_back = true;
  }
  scene.warnings = std::move(tally.warnings);
  for (const auto& [place, cause] : textures.warnings())
    scene.warnings.push_back(warning_at(place, cause));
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
