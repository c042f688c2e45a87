// A sprite sheet: a `texture` that a `grid` divides into frames.

#pragma once

#include <vector>

#include "sim/src/textures/texture_shelf.h"

namespace tendril::sim {

Field grid_field();

int cells_in_grid(const Settings& settings);

// The first `count` frames, in reading order. Throws InputError.
std::vector<Texture> cut_sheet(const Settings& settings, TextureShelf& shelf, int count,
                               Color tint);

}  // namespace tendril::sim
