#include "sim/src/assets/textures/noise.h"

#include <cmath>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {
namespace {

int whole_cells(double count) { return static_cast<int>(std::clamp(count + 0.5, 1.0, 1024.0)); }

// Into [0, 1), for coordinates that are at most a little outside it.
double fraction(double x) {
  x += 16;
  return x - static_cast<int>(x);
}

}  // namespace

ValueNoise::ValueNoise(Random& random, double columns, double rows, int octaves) {
  for (int octave = 0; octave < octaves; ++octave) {
    Lattice lattice{whole_cells(columns * (1 << octave)), whole_cells(rows * (1 << octave)),
                    (1 << (octaves - 1 - octave)) / ((1 << octaves) - 1.0)};
    const int stride = lattice.columns + 1;
    std::vector<float>& values = lattice.values;
    for (int y = 0; y <= lattice.rows; ++y) {
      for (int x = 0; x <= lattice.columns; ++x) {
        const float value = y == lattice.rows      ? values[x]
                            : x == lattice.columns ? values[y * stride]
                                                   : static_cast<float>(random.unit());
        values.push_back(value);
      }
    }
    octaves_.push_back(std::move(lattice));
  }
}

double ValueNoise::at(Point p) const {
  p = {fraction(p.x), fraction(p.y)};
  double sum = 0;
  for (const Lattice& lattice : octaves_) {
    const int column = static_cast<int>(p.x * lattice.columns);
    const int row = static_cast<int>(p.y * lattice.rows);
    const double x = p.x * lattice.columns - column;
    const double y = p.y * lattice.rows - row;
    const double across = smoothstep(x);
    const float* above = &lattice.values[row * (lattice.columns + 1) + column];
    const float* below = above + lattice.columns + 1;
    const double top = above[0] + (above[1] - above[0]) * across;
    const double bottom = below[0] + (below[1] - below[0]) * across;
    sum += lattice.weight * (top + (bottom - top) * smoothstep(y));
  }
  return sum;
}

CellNoise::CellNoise(Random& random, double columns, double rows, double jitter)
    : columns_(whole_cells(columns)), rows_(whole_cells(rows)) {
  std::vector<Site> cells(columns_ * rows_);
  for (Site& cell : cells) {
    cell = {Point{random.between(-jitter, jitter), random.between(-jitter, jitter)} / 2,
            random.unit()};
  }
  for (int y = -1; y <= rows_; ++y) {
    for (int x = -1; x <= columns_; ++x) {
      const Site& cell = cells[(y + rows_) % rows_ * columns_ + (x + columns_) % columns_];
      sites_.push_back({cell.at + Point{x + 0.5, y + 0.5}, cell.shade});
    }
  }
}

CellNoise::Sample CellNoise::at(Point p) const {
  p = {fraction(p.x) * columns_, fraction(p.y) * rows_};
  const Site* corner = &sites_[static_cast<int>(p.y) * (columns_ + 2) + static_cast<int>(p.x)];
  const Site* owner = corner;
  double nearest = 99;
  double second = 99;
  double third = 99;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const Site* site = corner + y * (columns_ + 2) + x;
      const double squared = dot(site->at - p, site->at - p);
      third = std::min(third, std::max(second, squared));
      second = std::min(second, std::max(nearest, squared));
      owner = squared < nearest ? site : owner;
      nearest = std::min(nearest, squared);
    }
  }
  nearest = std::sqrt(nearest);
  return {p - owner->at, std::sqrt(second) - nearest, std::sqrt(third) - nearest, owner->shade};
}

}  // namespace tendril::sim
