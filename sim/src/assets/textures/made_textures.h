#pragma once

#include <tendril/raster/image.h>

#include <map>
#include <memory>
#include <string>
#include <utility>

namespace tendril::sim {

using SharedImage = std::shared_ptr<const Image>;

// What one load of a scene generated, decoded and cut out. The next load can take from it, so that
// moving a slider does not paint every texture again.
struct MadeTextures {
  std::map<std::string, SharedImage> images;  // by all that they were made from
  std::map<std::pair<const Image*, std::string>, Texture> textures;  // by one of those, and a part
};

}  // namespace tendril::sim
