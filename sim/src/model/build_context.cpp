#include "sim/src/model/build_context.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/src/limits.h"
#include "sim/src/model/group_keys.h"
#include "support/src/text.h"

namespace tendril::sim {

TextureShelf::Scope enter_textures_of(const Settings& group, TextureShelf& textures) {
  std::optional<std::uint64_t> seed;
  if (group.has(kGrouping.texture_seed)) seed = group.get(kGrouping.texture_seed);
  if (seed || group.has(kGrouping.textures))
    textures.add_scope(group.get(kGrouping.textures), seed, group.has(kGrouping.file));
  return textures.scope();
}

Point BuildContext::scene_size() const {
  for (auto group = entry().group; group; group = scene_.objects[*group].group) {
    const Settings& around = scene_.objects[*group].settings;
    if (around.has(kGrouping.size)) return around.get(kGrouping.size);
  }
  return scene_.settings.get(kScene.size);
}

void BuildContext::warn(const Place& place, const std::string& cause) {
  // Each copy of an object has the same to say.
  std::string warning = warning_at(place, cause);
  if (entry().group && std::ranges::count(tally_.warnings, warning) > 0) return;
  tally_.warnings.push_back(std::move(warning));
}

ObjectIndex BuildContext::find_solid(const Settings& settings, const Field& key) const {
  const ObjectIndex index = find(settings, key);
  const SceneObject& found = scene_.objects[index];
  if (found.kind->starts_at == nullptr) {
    settings.fail(key, fmt::format(R"("{}" needs a body, but {} is {})", key.name,
                                   in_quotes(found.id), found.kind->table.noun()));
  }
  return index;
}

ObjectIndex BuildContext::find_leader(const Settings& settings) const {
  const ObjectIndex index = find(settings, kFollow);
  const SceneObject& found = scene_.objects[index];
  if (found.settings.offers(kFollow)) {
    settings.fail(kFollow,
                  fmt::format("{} itself follows {}; follow what leads them", in_quotes(found.id),
                              in_quotes(found.settings.get(kFollow))));
  }
  return index;
}

void BuildContext::reserve(const SceneLimit& limit, double amount, const Settings& settings,
                           const Field& key) {
  double& used = tally_.used[&limit];
  used += amount;
  if (used > limit.most) settings.fail(key, limit.refusal);
}

void BuildContext::reserve_vertices(const Settings& settings, double count, const Field& key) {
  static constexpr SceneLimit kLimit{raster::kMaxVerticesInView,
                                     "the scene is past the limit of 10 million vertices"};
  reserve(kLimit, count, settings, key);
}

void BuildContext::reserve_parts(const Settings& settings, std::size_t count, const Field& key) {
  static constexpr SceneLimit kLimit{
      500'000, "the scene's outlines are past the limit of 500,000 convex parts"};
  reserve(kLimit, static_cast<double>(count), settings, key);
}

}  // namespace tendril::sim
