#pragma once

#include <optional>
#include <string>

#include "sim/src/tooling/scene_tests.h"

namespace tendril::golden {

// Why `expectation` does not hold of what `inspect` shows. Empty if it holds.
std::optional<std::string> find_unmet(const sim::Expectation& expectation,
                                      const std::string& inspected_json);

}  // namespace tendril::golden
