// Loading a scene as its author's tools do: with its tests checked.

#pragma once

#include <string>
#include <vector>

#include "sim/src/files/scene_file.h"

namespace tendril::sim {

// Throws InputError.
Scene load_scene(const std::filesystem::path& file, const LoadOptions& options);

// Whether a file's text has a top-level `tendril_scene` or `objects`, even if it is broken further
// on: a broken scene must fail its tests, not drop out of them.
bool looks_like_scene(const std::string& text);

// Lines for standard error about things that loaded but are probably mistakes.
std::vector<std::string> warnings_of(const Scene& scene);

}  // namespace tendril::sim
