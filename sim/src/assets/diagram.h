// A level is painted in cells. Two rows of each cell are read, and the rest is decoration.

#pragma once

#include <tendril/raster/image.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

inline constexpr int kLeastCellPx = 3;  // a frame, and something inside it

struct DiagramRules {
  PixelSize cell{80, 48};
  std::optional<Color> solid;  // by default, whatever is neither black nor transparent
};

// In the diagram's pixels, cell by cell in reading order.
struct Colliders {
  std::vector<Bounds> blocks;
  std::vector<Bounds> platforms;
  std::vector<std::string> warnings;
};

// Throws InputError, without a place.
Colliders read_diagram(const Image& diagram, const DiagramRules& rules);

// Makes one of those that stand side by side in a row.
std::vector<Bounds> joined(std::span<const Bounds> boxes);

// From the diagram's pixels to a game's own coordinates.
struct Units {
  double px_per_unit = 1;
  std::optional<double> y_up_from_px;  // the line that y is measured up from, if it is
  Point offset;                        // in units, added last

  Bounds operator()(const Bounds& box_px) const;
  std::vector<Bounds> operator()(std::vector<Bounds> boxes_px) const;
};

}  // namespace tendril::sim
