// Where the simulation's values become JSON.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "sim/src/model/kind.h"

namespace tendril::sim {

using Json = nlohmann::ordered_json;

// A whole number has no ".0".
Json json_of(double number);
// As they stand at their time.
Json json_of(const Settings& settings);
Json json_of(const Settings& settings, const Field& field);
Json json_of(const Readings& readings);
Json json_of(const Colors& colors);

// With a space after each comma and colon.
std::string on_one_line(const Json& json);
// Indented, except for what fits on a line.
std::string laid_out(const Json& json);

}  // namespace tendril::sim
