// Five steps: parse, expand, override, read, build.

#include "sim/src/load/load_scene.h"

#include "sim/src/load/build_scene.h"
#include "sim/src/load/expand.h"
#include "sim/src/load/parts.h"

namespace tendril::sim {

Node document_of(const SceneSource& source, Kinds kinds, const Resolver& files) {
  Node root = parse_yaml(source.bytes, source.name);
  check_format(root);
  expand(root, hash_bytes(source.bytes), source.overrides, kinds, files);
  return root;
}

Scene scene_from(const SceneSource& source, Kinds kinds, const Resolver& files,
                 MadeTextures* textures) {
  return build_scene(document_of(source, kinds, files), kinds, files, source.loop, textures);
}

}  // namespace tendril::sim
