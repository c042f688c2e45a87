#pragma once

#include <string>
#include <vector>

#include "sim/src/assets/resolver.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {

// Makes a scene's document say all that it means. Each group then lists its own `objects`, the
// `overrides` (PATH=VALUE) and each `set` are applied, nothing is `random`, ids are given in full,
// and files are named relative to the scene. `digest` is that of its bytes. Throws InputError.
void expand(Node& root, std::uint64_t digest, const std::vector<std::string>& overrides,
            Kinds kinds, const Resolver& files);

}  // namespace tendril::sim
