// A tentacle's body, by either technique.

#pragma once

#include <tendril/raster/canvas.h>

#include <optional>
#include <vector>

#include "sim/src/geometry/gradient.h"
#include "sim/src/kinds/tentacle/spine.h"

namespace tendril::sim {

struct Skin {
  Gradient paint;  // from root to tip; under a texture, its back colour if it has one
  std::optional<Texture> texture;
  Gradient tints;  // that multiply the texture, from root to tip, if any
  bool is_mirrored = false;
  double period_px = 0;
  bool round_ends = false;
  bool tapers = false;
  bool tapers_texture = false;
  double tolerance_px = 0.1;
};

// As OpenGL would: one strip of triangles.
void draw_as_mesh(Canvas& canvas, const Spine& spine, const Skin& skin);

// Along it, with one at each stop of `colors`.
std::vector<Rib> ribs_of(const Spine& spine, const Skin& skin, const Gradient& colors);

// As a Canvas 2D game would: with paths, gradients, clips and images alone.
void draw_with_paths(Canvas& canvas, const Spine& spine, const Skin& skin);

}  // namespace tendril::sim
