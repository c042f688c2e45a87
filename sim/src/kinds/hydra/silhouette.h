#pragma once

#include <memory>
#include <vector>

#include "sim/src/kinds/hydra/skeleton.h"
#include "support/src/random.h"

namespace tendril::sim::hydra {

// A shape to start with or to grow.
struct Silhouette {
  static constexpr double kSidePx = 400;

  Figure figure;         // centred on the origin, and its longer side is kSidePx
  Figure sprout;         // its largest island, which is what grows from a stump
  Disc foot;             // where the stump takes hold
  Point heading{0, -1};  // the way that it grows from there
  bool may_mirror = false;
};

using Silhouettes = std::vector<std::shared_ptr<const Silhouette>>;

inline const Silhouette& one_of(const Silhouettes& shapes, Random& random) {
  return *shapes[random.integer(0, static_cast<int>(shapes.size()) - 1)];
}

// A figure of any size, which stands on the lowest part of its skeleton and grows upwards.
// Throws InputError, without a place, if there is nothing to it.
Silhouette standing(const Figure& figure);

}  // namespace tendril::sim::hydra
