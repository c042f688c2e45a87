// Boxes that are drawn one by one show cracks wherever a shared edge falls inside a pixel, and
// darker edges where they overlap. Their union's outline has neither.

#pragma once

#include <tendril/raster/path.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/src/geometry/polyline.h"

namespace tendril::sim {

// The union of a level's colliders.
class BoxUnion {
 public:
  explicit BoxUnion(std::span<const Bounds> boxes);

  // The corners of the part inside `window`, clockwise round what is solid. The time that this
  // takes depends on that part alone.
  std::vector<Polygon> loops_in(const Bounds& window) const;

  struct Span {
    double left = 0;
    double right = 0;
  };

 private:
  // Between each two heights at which a box starts or ends, the spans that are solid.
  std::vector<double> cuts_;
  std::vector<std::vector<Span>> bands_;
};

// Those loops as a path, with crags of up to `rough_px` that hang mostly from ceilings. A crag
// depends only on where it is, so it stays put as the window moves.
Path craggy_path(std::span<const Polygon> loops, double rough_px, std::uint64_t seed);

}  // namespace tendril::sim
