#pragma once

#include <tendril/raster/geometry.h>

#include <cstdint>
#include <vector>

#include "sim/src/geometry/figure.h"

namespace tendril::sim {

// How much of each pixel a shape covers, from 0 to 255, in rows from the top.
struct CoverageMap {
  PixelSize size;
  std::vector<std::uint8_t> levels;

  int at(int x, int y) const {
    const bool is_inside = x >= 0 && y >= 0 && x < size.width && y < size.height;
    return is_inside ? levels[static_cast<std::size_t>(y) * size.width + x] : 0;
  }
};

// Its outline, in its pixels: within a tenth of one, or as close as `most_edges` allows.
Figure traced(const CoverageMap& map, std::size_t most_edges);

}  // namespace tendril::sim
