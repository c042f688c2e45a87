// A corridor is a name that levels and other objects share. One is active at a time, and the
// objects of the others are neither stepped nor drawn.

#pragma once

#include <string_view>

#include "sim/src/scene/scene_data.h"

namespace tendril::sim {

// Lists the corridors that the scene's levels name, and puts each object in its own. Throws
// InputError.
void assign_corridors(SceneData& scene);

// The one that the field names. Throws InputError there.
CorridorIndex find_corridor(const SceneData& scene, const Settings& settings,
                            std::string_view field);

}  // namespace tendril::sim
