// The built-in textures. Each is made from a seed, the same on every machine, and tiles.

#pragma once

#include <tendril/raster/image.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/src/random.h"

namespace tendril::sim {

struct Recipe {
  PixelSize size;
  std::vector<Color> colors;  // a ramp, whose meaning is the generator's
  double detail = 1;          // 2 makes features half as large
  Random random{0};
};

// Fills one row of the image. Rows are filled in any order, on several threads.
using RowPainter = std::function<void(int y, std::span<Color> row)>;

struct Generator {
  std::string_view name;
  std::string_view help;
  PixelSize size;
  std::vector<Color> colors;
  RowPainter (*prepare)(Recipe& recipe);
};

std::span<const Generator> all_generators();
std::vector<std::string> generator_names();
// Null if there is none of that name.
const Generator* find_generator(std::string_view name);

}  // namespace tendril::sim
