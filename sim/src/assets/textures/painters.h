#pragma once

#include "sim/src/assets/textures/generators.h"

namespace tendril::sim {

// Surfaces, for ribbons and fills.
RowPainter paint_lava(Recipe& recipe);
RowPainter paint_water(Recipe& recipe);
RowPainter paint_cobbles(Recipe& recipe);
RowPainter paint_banks(Recipe& recipe);
RowPainter paint_rock(Recipe& recipe);
RowPainter paint_rope(Recipe& recipe);
RowPainter paint_chain(Recipe& recipe);
RowPainter paint_suckers(Recipe& recipe);

// Scenery, for layers and sprites.
RowPainter paint_ridges(Recipe& recipe);
RowPainter paint_clouds(Recipe& recipe);
RowPainter paint_stars(Recipe& recipe);
RowPainter paint_glow(Recipe& recipe);

// Paints with color_at(p), where p runs from 0 to 1 across the image and down it.
template <typename ColorAt>
RowPainter each_texel(const Recipe& recipe, ColorAt color_at) {
  return [size = recipe.size, color_at = std::move(color_at)](int y, std::span<Color> row) {
    const double v = (y + 0.5) / size.height;
    for (int x = 0; x < size.width; ++x) row[x] = color_at(Point{(x + 0.5) / size.width, v});
  };
}

}  // namespace tendril::sim
