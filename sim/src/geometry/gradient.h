#pragma once

#include <tendril/raster/paint.h>

#include <vector>

namespace tendril::sim {

// Colours from 0 to 1.
struct Gradient {
  std::vector<Color> colors;
  std::vector<double> offsets;  // rising, one for each colour; or none, to space them evenly

  Color at(double t) const;
  std::vector<ColorStop> stops() const;
};

}  // namespace tendril::sim
