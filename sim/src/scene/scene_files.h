#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "sim/src/fields/settings.h"
#include "sim/src/tooling/scene_source.h"

namespace tendril::sim {

// The files that a scene names.
struct SceneFiles {
  std::filesystem::path folder;
  FileReader reader;

  // An empty `reader` reads the disk.
  static SceneFiles beside(const std::filesystem::path& scene, const FileReader& reader);

  // Relative to the scene, with backslashes read as slashes.
  std::filesystem::path locate(std::string name) const;

  // Calls `use` with the bytes of the file that the field names. An InputError from either step
  // is thrown again at the field, naming the file.
  template <typename Use>
  auto read(const Settings& settings, std::string_view field, const Use& use) const {
    const std::filesystem::path file = locate(settings.text(field));
    try {
      return use(reader(file, kMaxBytes));
    } catch (const InputError& error) {
      settings.fail(field, file.string() + ": " + error.cause());
    }
  }

  static constexpr std::size_t kMaxBytes = std::size_t{1} << 30;
};

}  // namespace tendril::sim
