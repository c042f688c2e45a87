// Scenes on a disk. Nothing else in the simulation touches files, codecs or threads.

#pragma once

#include <tendril/error.h>
#include <tendril/sim/scene.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/src/model/loop_notes.h"

namespace tendril::sim {

class Resolver;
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
  LoopWish loop;
};

// Finds names relative to the scene, with backslashes read as slashes.
std::unique_ptr<Resolver> files_beside(const std::filesystem::path& scene,
                                       const LoadOptions& options);

// Leaves the scene's tests unread. Throws InputError.
Scene read_scene_file(const std::filesystem::path& file, const LoadOptions& options);

// What `tendril pack` writes. Throws InputError.
std::string pack_scene_file(const std::filesystem::path& file, const LoadOptions& options);

}  // namespace tendril::sim
