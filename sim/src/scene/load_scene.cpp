#include <fmt/core.h>
#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "raster/src/limits.h"
#include "sim/src/document/text.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/scene/corridors.h"
#include "sim/src/scene/overrides.h"
#include "sim/src/scene/read_tests.h"
#include "sim/src/scene/workshop.h"
#include "support/src/system/files.h"

namespace tendril::sim {
namespace {

const std::vector<Node>& objects_of(const Node& root) {
  static const std::vector<Node> none;
  const Node* objects = root.find("objects");
  if (objects == nullptr || objects->is_null()) return none;
  if (!objects->is_list()) {
    throw InputError(objects->place(),
                     R"("objects" must be a list; start each with "- kind: ...")");
  }
  if (objects->items.size() > kMaxObjects) {
    throw InputError(objects->items[kMaxObjects].place(),
                     "the scene is past the limit of 20,000 objects");
  }
  return objects->items;
}

const Kind& kind_of(const Node& object) {
  const Node* name = object.find("kind");
  std::vector<std::string> names;
  for (const Kind* kind : all_kinds()) {
    if (name != nullptr && keyword(name->text) == kind->name) return *kind;
    names.emplace_back(kind->name);
  }
  if (name != nullptr) {
    throw InputError(name->place(), "there is no kind " + in_quotes(name->text) +
                                        suggest(name->text, names, "kinds"));
  }
  for (const Node& entry : object.items) {
    const std::string cure = entry.key.starts_with("kind:") ? "; put a space after the colon"
                                                            : suggest(entry.key, {"kind"}, "");
    if (!cure.ends_with('?') && !cure.ends_with("colon")) continue;
    throw InputError(entry.key_place(), "an object has no key " + in_quotes(entry.key) + cure);
  }
  throw InputError(object.place(), R"(an object is a map that needs a "kind": )" + list_of(names));
}

std::vector<std::string> ids_of(const Node& root) {
  std::vector<std::string> ids;
  std::map<std::string_view, int> counts;
  for (const Node& object : objects_of(root)) {
    const Kind& kind = kind_of(object);
    const int number = ++counts[kind.name];
    const Node* id = object.find("id");
    ids.push_back(id != nullptr ? id->text : fmt::format("{}-{}", kind.name, number));
    if (id != nullptr && (id->text.empty() || id->text == "scene" ||
                          id->text.find_first_of(".,=[]\n") != std::string::npos)) {
      throw InputError(id->place(), R"(an id is a name other than "scene", without . , = [ or ], )"
                                    "so that flags and tests can refer to it");
    }
  }
  return ids;
}

void check_format(const Node& root) {
  if (!root.is_map()) {
    throw InputError(root.place(), std::string(root.is_null() ? "the file is empty; " : "") +
                                       R"(a scene is a map with at least "size" and "objects")");
  }
  const Node* version = root.find("tendril_scene");
  if (version != nullptr && parse_number(version->text) > 1) {
    throw InputError(version->place(), "this scene is in version " + version->text +
                                           " of the format, which needs a newer Tendril");
  }
}

PixelSize size_of(const Settings& settings) {
  const Point size = settings.point("size");
  if (size.x != std::floor(size.x) || size.y != std::floor(size.y)) {
    settings.fail("size", R"("size" must be in whole pixels)");
  }
  raster::check_picture_size(size.x, size.y, settings.place("size"));
  return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

std::shared_ptr<SceneData> read_scene(const Node& root) {
  auto scene = std::make_shared<SceneData>(SceneData{read_settings(root, scene_table(), "")});
  scene->size = size_of(scene->settings);
  scene->actions = Actions(scene->settings);
  const std::vector<std::string> ids = ids_of(root);
  const std::vector<Node>& nodes = objects_of(root);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Kind& kind = kind_of(nodes[i]);
    const std::string owner = fmt::format("{} {}", kind.name, in_quotes(ids[i]));
    scene->objects.push_back({ids[i], &kind, read_settings(nodes[i], kind.table, owner)});
  }
  assign_corridors(*scene);
  return scene;
}

void aim_camera(SceneData& scene, const Workshop& workshop) {
  Settings camera = *scene.settings.group("camera");
  if (camera.choose({"at", "follow"}) == "follow") {
    scene.camera_follows = workshop.find(camera, "follow");
    scene.has_history |= camera.number("lag") > 0 || camera.animated("lag");
  }
  if (!camera.flag("confined")) return;
  if (scene.grounds.empty())
    camera.fail("confined", R"("confined" needs a level; or use "limits")");
  if (camera.has("limits"))
    camera.fail("confined", R"(give either "limits" or "confined", not both)");
}

}  // namespace

SceneFiles SceneFiles::beside(const std::filesystem::path& scene, const FileReader& reader) {
  return {scene.parent_path(), reader ? reader : read_file};
}

std::filesystem::path SceneFiles::locate(std::string name) const {
  std::replace(name.begin(), name.end(), '\\', '/');
  return folder / name;
}

Scene load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  const SceneFiles files = SceneFiles::beside(file, options.read);
  Node root = parse_yaml(files.reader(file, kMaxSceneBytes), file.string());
  check_format(root);
  for (const std::string& setting : options.overrides) apply_override(root, ids_of(root), setting);

  const std::shared_ptr<SceneData> data = read_scene(root);
  check_images_fit(*data, files);
  Workshop workshop(*data, files, options);
  workshop.build_all();
  aim_camera(*data, workshop);
  data->tests = read_tests(workshop);

  Scene scene = SceneData::share(data);
  const World trial(scene);  // only a world can count its bodies and contacts
  if (options.textures != nullptr) *options.textures = workshop.textures().made();
  return scene;
}

bool looks_like_scene(const std::string& text) {
  const std::string plain = keyword(normalise_text(text));
  int depth = 0;
  std::size_t indent = std::string::npos;  // of the first key
  const bool bracketed = plain.find('{') == plain.find_first_not_of(" \t\n");
  for (std::size_t i = 0, line_start = 0; i < plain.size(); ++i) {
    const char letter = plain[i];
    if (letter == '\n') line_start = i + 1;
    if (letter == '{' || letter == '[') ++depth;
    if (letter == '}' || letter == ']') --depth;
    if (letter < 'a' || letter > 'z') continue;
    const std::size_t end = std::min(plain.size(), plain.find_first_of(" \t\n\"':{}[],", i));
    const std::string_view word = std::string_view(plain).substr(i, end - i);
    const std::size_t next = plain.find_first_not_of(" \t\"'", end);
    const bool is_key = next != std::string::npos && plain[next] == ':';
    const bool leads_line = plain.find_first_not_of(" \t\"'", line_start) == i;
    const std::size_t column = plain.find_first_not_of(" \t", line_start) - line_start;
    if (is_key && leads_line) indent = std::min(indent, column);
    const bool at_top = bracketed ? depth == 1 : leads_line && column == indent;
    if (is_key && at_top && (word == "objects" || word == "tendril_scene")) return true;
    i = end - 1;
  }
  return false;
}

std::vector<std::string> warnings_of(const Scene& scene) { return SceneData::of(scene).warnings; }

}  // namespace tendril::sim

namespace tendril {

Scene Scene::load(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return sim::load_scene(file, {.overrides = overrides});
}

PixelSize Scene::size() const { return data_->size; }

std::vector<std::string> Scene::object_ids() const {
  std::vector<std::string> ids;
  ids.reserve(data_->objects.size());
  for (const sim::SceneObject& object : data_->objects) ids.push_back(object.id);
  return ids;
}

}  // namespace tendril
