#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "raster/src/formats/draw_list/values.h"

namespace tendril::raster {

// The "images" of a draw list, decoded.
class ImageTable {
 public:
  ImageTable() = default;
  // Paths are relative to `folder`. Throws InputError.
  ImageTable(const Json& images, const std::filesystem::path& folder);

  // Throws InputError for an unknown name.
  std::uint32_t index_of(const Json& name) const;
  const Texture& named(const Json& name) const { return textures_[index_of(name)]; }
  const std::vector<Texture>& textures() const { return textures_; }
  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  std::map<std::string, std::uint32_t> indices_;
  std::vector<Texture> textures_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace tendril::raster
