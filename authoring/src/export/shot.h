// What is taken of a pose. Objects that are cut out of their scene are baked, so that an engine
// which draws them as a sprite shows what the scene shows.

#pragma once

#include "authoring/src/export/frame_file.h"
#include "sim/src/view/view.h"

namespace tendril::sim {

enum class Part {
  kAll,   // in one picture, which is exact over the scene's background colour
  kBody,  // what covers
  kGlow,  // what adds, less what is covered
};

struct Shot {
  View view;
  Crop crop;
  Part part = Part::kAll;
  bool is_sprite = false;  // bake a whole scene too, if its background is not opaque
};

// Into an image whose memory is used again if it has the right size. Throws InputError.
void render_shot(const Pose& pose, const Shot& shot, Renderer& renderer, Image& image);

// As `save_frame` does. Only pixels are baked.
void save_shot(const Pose& pose, Shot shot, Renderer& renderer, const std::filesystem::path& file);

}  // namespace tendril::sim
