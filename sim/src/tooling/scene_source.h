// Loading scenes from somewhere other than plain files, and learning what a scene was made from.

#pragma once

#include <tendril/sim/scene.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace tendril::sim {

struct MadeTextures;

// Gives a file's bytes or throws InputError, as `read_file` does.
using FileReader =
    std::function<std::string(const std::filesystem::path& file, std::size_t limit_bytes)>;

struct LoadOptions {
  std::vector<std::string> overrides;  // PATH=VALUE
  // Every file is read through this, so it can confine, record or stand in for the disk.
  FileReader read;  // empty: `read_file`
  int threads = 0;  // for generating textures; 0: all
  // Those of an earlier load, to take from. If this load succeeds, its own replace them.
  MadeTextures* textures = nullptr;
};

Scene load_scene(const std::filesystem::path& file, const LoadOptions& options);

// Whether a file's text has a top-level `tendril_scene` or `objects`, even if it is broken further
// on: a broken scene must fail its tests, not drop out of them.
bool looks_like_scene(const std::string& text);

// Lines for standard error about things that loaded but are probably mistakes.
std::vector<std::string> warnings_of(const Scene& scene);

}  // namespace tendril::sim
