// Textures outside a scene: writing the built-in ones, and making any image tile.

#pragma once

#include <tendril/raster/image.h>
#include <tendril/sim/scene.h>

#include <string>
#include <utility>
#include <vector>

namespace tendril::sim {

std::vector<std::string> built_in_texture_names();

// `settings` are keys of a scene's texture with their values as YAML, such as {"seed", "7"}.
// Throws InputError.
Image built_in_texture(const std::string& name,
                       const std::vector<std::pair<std::string, std::string>>& settings,
                       int threads);

// The texture that `scene` knows by this name, as it draws it. Throws InputError.
Image scene_texture(const Scene& scene, const std::string& name, int threads);

// Moves the picture right and down; what leaves at one edge comes back at the other.
Image rolled(const Image& image, int right_px, int down_px);

enum class Axis { kX, kY };

// Mean differences between neighbouring lines of pixels, in levels of their worst channel.
struct EdgeMismatch {
  double across_edge = 0;  // where the image meets its next repeat
  double nearby = 0;       // between the lines to either side of that

  bool shows() const { return across_edge > 2 * nearby + 2; }
};

EdgeMismatch measure_seam(const Image& image, Axis axis);

// Blends each edge with the mirror image of the opposite one, fading out over `band_px`.
Image mended(const Image& image, Axis axis, int band_px);

}  // namespace tendril::sim
