#pragma once

#include <string>
#include <vector>

#include "sim/src/document/node.h"

namespace tendril::sim {

// A value as it is typed after a flag, which messages call `source`. Throws InputError.
Node read_flag_value(const std::string& value, const std::string& source);

// Applies one PATH=VALUE to a scene's document, whose objects have these `ids`. The value is
// checked later, with the rest. Throws InputError.
void apply_override(Node& root, const std::vector<std::string>& ids, const std::string& setting);

}  // namespace tendril::sim
