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

// `textures` may hold those of an earlier load, to take from. If this load succeeds, its own
// replace them. Throws InputError.
Scene scene_from(const SceneSource& source, Kinds kinds, const Resolver& files,
                 MadeTextures* textures = nullptr);

}  // namespace tendril::sim
