#pragma once

#include <tendril/sim/world.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace tendril::sim {

// {ID: {...}}, with each object's state and resolved settings; or `only` some. Throws InputError
// for an unknown id.
nlohmann::ordered_json inspect_objects(const Pose& pose, const std::vector<std::string>& only = {});
// What `tendril inspect` prints: {"tick": N, "objects": those}.
std::string inspect_json(const Pose& pose, const std::vector<std::string>& only = {});
// The same on one line.
std::string inspect_line(const Pose& pose, const std::vector<std::string>& only);

}  // namespace tendril::sim
