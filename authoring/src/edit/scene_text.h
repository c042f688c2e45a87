// Changes to a scene file that keep its comments, layout and encoding. They throw InputError.

#pragma once

#include <string>
#include <string_view>

#include "authoring/src/edit/addresses.h"
#include "authoring/src/edit/tunables.h"
#include "authoring/src/scenes/scene_tests.h"

namespace tendril::sim {

// `address` is that of the setting's object.
std::string with_setting(std::string_view file_bytes, const Address& address,
                         const Setting& setting);

bool declares_tests(std::string_view file_bytes);

// Writes its name, its input, its snapshots and the shape of its view.
std::string with_test(std::string_view file_bytes, const SceneTest& recorded);

}  // namespace tendril::sim
