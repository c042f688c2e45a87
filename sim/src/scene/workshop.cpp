#include "sim/src/scene/workshop.h"

#include <fmt/core.h>

#include "raster/src/limits.h"
#include "sim/src/document/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxConvexParts = 500'000;

std::string no_such_object(const SceneData& scene, std::string_view id) {
  std::vector<std::string> ids;
  ids.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) ids.push_back(object.id);
  return "no object has the id " + in_quotes(id) + suggest(id, ids, "ids");
}

}  // namespace

ObjectIndex SceneData::index_of(std::string_view id) const {
  for (ObjectIndex i = 0; i < objects.size(); ++i) {
    if (objects[i].id == id) return i;
  }
  throw InputError({settings.place().file}, no_such_object(*this, id));
}

Workshop::Workshop(SceneData& scene, const SceneFiles& files, const LoadOptions& options)
    : scene_(scene),
      files_(files),
      seed_(seed_of(scene.settings)),
      textures_(scene.settings, files, seed_, options) {
  for (ObjectIndex i = 0; i < scene.objects.size(); ++i) {
    const SceneObject& object = scene.objects[i];
    const auto [first, is_new] = indices_.emplace(object.id, i);
    if (is_new) continue;
    throw InputError(
        object.settings.place("id"),
        fmt::format("the id {} is repeated; the object on line {} has it too", in_quotes(object.id),
                    scene.objects[first->second].settings.place().line));
  }
}

void Workshop::build_all() {
  for (self_ = 0; self_ < scene_.objects.size(); ++self_) {
    SceneObject& entry = scene_.objects[self_];
    entry.object = entry.kind->build(entry.settings, *this);
    scene_.has_history |= entry.object->has_history();
  }
}

Random Workshop::random() const { return Random(seed_, scene_.objects[self_].id); }

ObjectIndex Workshop::find(const Settings& settings, std::string_view field) const {
  const std::string& id = settings.text(field);
  const auto found = indices_.find(id);
  if (found == indices_.end()) settings.fail(field, no_such_object(scene_, id));
  return found->second;
}

ObjectIndex Workshop::find_solid(const Settings& settings, std::string_view field) const {
  const ObjectIndex index = find(settings, field);
  const SceneObject& found = scene_.objects[index];
  if (!found.kind->is_solid) {
    settings.fail(field, fmt::format(R"("{}" needs a body, but {} is {})", field,
                                     in_quotes(found.id), found.kind->table.noun()));
  }
  return index;
}

ObjectIndex Workshop::find_leader(const Settings& settings, std::string_view field) const {
  const ObjectIndex index = find(settings, field);
  const SceneObject& found = scene_.objects[index];
  if (found.settings.has("follow")) {
    settings.fail(field,
                  fmt::format("{} itself follows {}; follow what leads them", in_quotes(found.id),
                              in_quotes(found.settings.text("follow"))));
  }
  return index;
}

void Workshop::warn(const Place& place, const std::string& cause) {
  const std::string line = place.line > 0 ? fmt::format(":{}:{}", place.line, place.column) : "";
  scene_.warnings.push_back(fmt::format("{}{}: warning: {}", place.file, line, cause));
}

void Workshop::reserve_parts(const Settings& settings, std::size_t count) {
  parts_ += count;
  if (parts_ > kMaxConvexParts) {
    settings.fail("path", "the scene's outlines are past the limit of 500,000 convex parts");
  }
}

void Workshop::reserve_vertices(const Settings& settings, double count) {
  vertices_ += count;
  if (vertices_ > raster::kMaxVerticesInView) {
    settings.fail("quality", "the scene is past the limit of 10 million vertices");
  }
}

}  // namespace tendril::sim
