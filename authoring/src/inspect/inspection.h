// What tools may ask about scenes and poses.

#pragma once

#include <tendril/sim/world.h>

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/src/inspect/inspect.h"

namespace tendril::sim {

struct Node;

// Unquoted scalars become numbers and booleans where they can.
nlohmann::ordered_json json_of(const Node& node);

// For each object in order, a hash of the exact state that stepping has given it; 0 for an object
// that has none. Looks do not enter into it.
std::vector<std::uint64_t> motion_hashes(const Pose& pose);

// Likewise, a hash of the settings that give a solid thing its place, shape and material; 0 for
// other objects. It stands in for the state of what nothing moves, such as a static body.
std::vector<std::uint64_t> solid_hashes(const Scene& scene);

// By id, for each object that has none of its own: a hash of its keys as they are written.
std::map<std::string, std::uint32_t> unnamed_hashes(const Scene& scene);

// Both are generated from the field tables.
std::string scene_schema_json();
std::string scene_reference_markdown();

}  // namespace tendril::sim
