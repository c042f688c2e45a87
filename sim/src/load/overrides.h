#pragma once

#include <string>
#include <vector>

#include "sim/src/load/expand.h"

namespace tendril::sim {

// A value as it is typed after a flag, which messages call `source`. Throws InputError.
Node read_flag_value(const std::string& value, const std::string& source);

// Applies one PATH=VALUE to a scene's document, which has these `objects`. The value is
// checked later, with the rest. Throws InputError.
void apply_override(Node& root, const std::vector<ObjectDraft>& objects,
                    const std::string& setting);

}  // namespace tendril::sim
