#pragma once

#include <optional>
#include <string>

#include "authoring/src/scenes/scene_tests.h"

namespace tendril::golden {

// Why `expectation` does not hold of what `inspect` shows of `pose`. Empty if it holds.
std::optional<std::string> find_unmet(const sim::Expectation& expectation, const Pose& pose);

}  // namespace tendril::golden
