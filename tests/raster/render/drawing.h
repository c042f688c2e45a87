// Seeded things to draw, and a short way to draw them.

#pragma once

#include <tendril/raster/canvas.h>
#include <tendril/raster/render.h>

#include <functional>

#include "support/src/random.h"
#include "tests/raster/render/reference.h"

namespace tendril::test {

inline constexpr Color kWhite{255, 255, 255, 255};
inline constexpr Color kHalfRed{255, 0, 0, 128};

Image rendered(PixelSize size, const std::function<void(Canvas&)>& draw);

Path path_of(const Polygon& polygon);
// From `first` by this factor, up or down to just short of `end`.
std::vector<double> by_factors(double first, double factor, double end);

Point random_point(Random& random, double low, double high);
Color random_color(Random& random);
Image random_image(Random& random, PixelSize size);
// Turns, stretches, shears and may mirror, about `centre`.
Transform random_transform(Random& random, Point centre);
// Simple, and often spiky.
Polygon random_star(Random& random, Point centre, double radius, int corners);

// A grid of jittered cells, in random order and winding, with its outline.
struct Patch {
  Mesh mesh;
  std::vector<Polygon> outline;  // a hole winds against the outside
};
Patch random_patch(Random& random, const Rect& area, int cells_across, bool with_hole);

// Uses everything that Canvas has. With `wild`, some numbers are huge, tiny or not finite.
void draw_at_random(Canvas& canvas, std::uint64_t seed, bool wild = false);
DisplayList random_list(PixelSize size, std::uint64_t seed, bool wild = false);

}  // namespace tendril::test
