#pragma once

#include "sim/src/model/scene_data.h"

namespace tendril::sim {

// The last two steps of loading, read and build, which are all that a pack needs. `textures` may
// hold those of an earlier load, to take from. If this load succeeds, its own replace them. Throws
// InputError.
Scene build_scene(Node document, Kinds kinds, const Resolver& files, const LoopWish& loop = {},
                  MadeTextures* textures = nullptr);

}  // namespace tendril::sim
