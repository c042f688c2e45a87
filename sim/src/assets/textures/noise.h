// Noise that repeats with a period of 1 in both directions, so whatever is made of it tiles.

#pragma once

#include <vector>

#include "raster/src/geometry/vector_math.h"
#include "support/src/random.h"

namespace tendril::sim {

// Smooth, from 0 to 1. Each further octave is twice as fine and half as strong.
class ValueNoise {
 public:
  ValueNoise(Random& random, double columns, double rows, int octaves = 1);

  double at(Point p) const;

 private:
  struct Lattice {
    int columns = 1;
    int rows = 1;
    double weight = 1;
    std::vector<float> values;  // with the first column and row repeated after the last
  };

  std::vector<Lattice> octaves_;
};

// Worley's noise: a point is scattered in each cell of a grid, and owns what is nearest to it.
class CellNoise {
 public:
  // Distances are in cells.
  struct Sample {
    Point from_centre;
    double to_border = 0;  // the second nearest point's distance less the nearest's
    double to_corner = 0;  // likewise the third's
    double shade = 0;      // from 0 to 1, the same all over a cell
  };

  CellNoise(Random& random, double columns, double rows, double jitter);

  Sample at(Point p) const;

 private:
  struct Site {
    Point at;
    double shade = 0;
  };

  int columns_;
  int rows_;
  std::vector<Site> sites_;  // with a border of one cell all round
};

}  // namespace tendril::sim
