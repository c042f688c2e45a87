#pragma once

#include <string_view>

#include "sim/src/scene/scene_files.h"

namespace tendril::sim {

// Counts a scene's decoded pixels against their limit.
class ImageBudget {
 public:
  // Throws InputError at the field.
  void reserve(const Settings& settings, std::string_view field, double pixels);

 private:
  double pixels_ = 0;
};

// Adds up the images that the scene names, from their headers, so that too many are refused before
// the first has taken its memory. A file that cannot be read is left for whoever loads it.
void check_images_fit(const SceneData& scene, const SceneFiles& files);

}  // namespace tendril::sim
