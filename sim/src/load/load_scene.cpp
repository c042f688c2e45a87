// Five steps: parse, expand, override, read, build.

#include "sim/src/load/load_scene.h"

#include "sim/src/load/build_scene.h"
#include "sim/src/load/overrides.h"

namespace tendril::sim {
namespace {

void check_format(const Node& root) {
  if (!root.is_map()) {
    throw InputError(root.place(), std::string(root.is_null() ? "the file is empty; " : "") +
                                       R"(a scene is a map with at least "size" and "objects")");
  }
  const Node* version = root.find(kScene.tendril_scene.name);
  if (version != nullptr && parse_number(version->text) > 1) {
    throw InputError(version->place(), "this scene is in version " + version->text +
                                           " of the format, which needs a newer Tendril");
  }
}

}  // namespace

Node document_of(const SceneSource& source, Kinds kinds, const Resolver& /*files*/) {
  Node root = parse_yaml(source.bytes, source.name);
  check_format(root);
  // An override may change what there is to expand.
  for (const std::string& setting : source.overrides)
    apply_override(root, expand(root, kinds), setting);
  return root;
}

Scene scene_from(const SceneSource& source, Kinds kinds, const Resolver& files,
                 MadeTextures* textures) {
  return build_scene(document_of(source, kinds, files), kinds, files, source.loop, textures);
}

}  // namespace tendril::sim
