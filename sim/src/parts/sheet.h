// A texture that a `grid` divides into frames.

#pragma once

#include <vector>

#include "sim/src/assets/textures/texture_shelf.h"

namespace tendril::sim {

inline constexpr Key<Point> kGrid =
    Field("grid", "[1, 1]", "The sheet's columns and rows.").in("", 1, 256).constant();
inline constexpr Key<int> kSpacing = Field("spacing", "0", "The gap between two cells of the grid.")
                                         .in("px", 0, 16384)
                                         .usually(0, 16)
                                         .constant();
inline constexpr Key<int> kMargin = Field("margin", "0", "The gap round the whole grid.")
                                        .in("px", 0, 16384)
                                        .usually(0, 16)
                                        .constant();

int cells_in_grid(const Settings& settings);

// The first `count` frames, in reading order, of which there are as many. Throws InputError.
std::vector<Texture> cut_sheet(const Settings& settings, const Key<TextureName>& texture,
                               TextureShelf& shelf, int count, Color tint);

}  // namespace tendril::sim
