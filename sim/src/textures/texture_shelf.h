#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "sim/src/looks/colors.h"
#include "sim/src/scene/scene_files.h"
#include "sim/src/textures/image_budget.h"
#include "sim/src/textures/made_textures.h"
#include "support/src/system/thread_pool.h"

namespace tendril::sim {

// The keys of one entry of a scene's `textures`.
const Table& texture_table();

// The `seed` of a scene or a texture.
std::uint64_t seed_of(const Settings& settings);

// Makes the built-in texture that such an entry asks for. The entry's own seed wins.
Image generate_texture(const Settings& entry, std::uint64_t seed, std::string_view name,
                       ThreadPool& threads);

// A scene's textures while it loads. Each is made once, and a built-in one only if it is used.
class TextureShelf {
 public:
  // Reads the files of the scene's `textures`. Throws InputError.
  TextureShelf(const Settings& scene, const SceneFiles& files, std::uint64_t seed,
               const LoadOptions& options);

  // What the field names: an entry of `textures`, a built-in texture or a file. Throws InputError.
  Texture get(const Settings& settings, std::string_view field, Color tint = kWhite);
  // One cell of that, cut out so that its neighbours cannot bleed into it.
  Texture cell(const Settings& settings, std::string_view field, const PixelRect& area, Color tint);
  // The image of this name, which comes from the field.
  const Image& image(const std::string& written, const Settings& settings, std::string_view field);

  const MadeTextures& made() const { return made_; }

 private:
  template <typename Make>
  SharedImage reuse_or(const std::string& recipe, const Make& make);
  SharedImage make(const Settings& entry, const std::string& name);
  SharedImage load(const Settings& settings, std::string_view field);

  const SceneFiles& files_;
  std::uint64_t seed_;
  int thread_count_;
  std::optional<ThreadPool> threads_;
  std::map<std::string, Settings> entries_;
  std::map<std::string, SharedImage> by_name_;
  std::map<std::string, SharedImage> by_file_;
  MadeTextures made_;
  const MadeTextures& earlier_;
  ImageBudget budget_;
};

}  // namespace tendril::sim
