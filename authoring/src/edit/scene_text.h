// Changes to a scene file that keep its comments, layout and encoding. They throw InputError.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/src/edit/tunables.h"
#include "authoring/src/scenes/scene_tests.h"

namespace tendril::sim {

// `object_ids` are those of the file's objects, in order.
std::string with_settings(std::string_view file_bytes, const std::vector<std::string>& object_ids,
                          std::span<const Setting> settings);

bool declares_tests(std::string_view file_bytes);

// Writes its name, its input, its snapshots and the shape of its view.
std::string with_test(std::string_view file_bytes, const SceneTest& recorded);

}  // namespace tendril::sim
