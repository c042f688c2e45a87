#pragma once

#include <string>
#include <vector>

#include "sim/src/model/scene_data.h"

namespace tendril::sim {

struct SceneSource {
  std::string name;  // for messages
  std::string bytes;
  std::vector<std::string> overrides;  // PATH=VALUE
  LoopWish loop;
};

// The first three steps. What comes out is all that `build_scene` needs. Throws InputError.
Node document_of(const SceneSource& source, Kinds kinds, const Resolver& files);

// All five.
Scene scene_from(const SceneSource& source, Kinds kinds, const Resolver& files,
                 MadeTextures* textures = nullptr);

}  // namespace tendril::sim
