#pragma once

#include <vector>

#include "sim/src/scene/scene_data.h"

namespace tendril::sim {

const Table& test_table();

// Throws InputError.
std::vector<SceneTest> read_tests(Workshop& workshop);

}  // namespace tendril::sim
