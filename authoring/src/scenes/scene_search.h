// What `test` and `serve` agree on when they search a folder for scenes.

#pragma once

#include <filesystem>
#include <string>

#include "sim/src/document/node.h"
#include "support/src/text.h"

namespace tendril::sim {

// How much of a file may tell that it is a scene. A scene a little past its limit is thus found,
// and says what is wrong.
inline constexpr std::size_t kMaxCandidateBytes = 2 * kMaxSceneBytes;

inline bool has_scene_name(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".yaml" || extension == ".yml" || extension == ".json";
}

inline bool is_never_searched(const std::filesystem::path& entry) {
  const std::string name = entry.filename().string();
  return name.starts_with('.') || name == "node_modules";
}

}  // namespace tendril::sim
