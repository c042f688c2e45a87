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

  // An InputError from `work` is thrown again at the field, naming the file that the field names.
  template <typename Work>
  auto blaming(const Settings& settings, std::string_view field, const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      settings.fail(field, locate(settings.text(field)).string() + ": " + error.cause());
    }
  }

  // Calls `use` with that file's bytes, likewise.
  template <typename Use>
  auto read(const Settings& settings, std::string_view field, const Use& use) const {
    return blaming(settings, field,
                   [&] { return use(reader(locate(settings.text(field)), kMaxBytes)); });
  }

  static constexpr std::size_t kMaxBytes = std::size_t{1} << 30;
};

}  // namespace tendril::sim
