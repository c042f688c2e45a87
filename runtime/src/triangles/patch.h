// Triangles in the picture's pixels, and the two ways of cutting them that stand in for what an
// engine's plain sprites lack: stencils, and textures that repeat.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/limits.h"
#include "runtime/src/triangles/tint.h"

namespace tendril::runtime {

struct Vertex {
  Point at;
  Point uv;
  Tint tint{1, 1, 1, 1};
};

using Triangle = std::array<std::uint32_t, 3>;

struct Patch {
  // Throws InputError past the limit on vertices.
  std::uint32_t add(const Vertex& vertex);
  Bounds bounds() const;

  std::vector<Vertex> vertices;  // some may be unused
  std::vector<Triangle> triangles;
};

// Cuts triangles along lines where `value`, which is linear over each, has certain levels.
// `level_above` gives the least of them that is greater than its argument, or infinity.
void slice(Patch& patch, const std::function<double(const Vertex&)>& value,
           const std::function<double(double)>& level_above);

void crop(Patch& patch, const Bounds& box);

// Triangles that do not overlap, whose alpha says how much shows through them.
class Mask {
 public:
  explicit Mask(const Patch& patch);

  // Keeps what shows through it, and the triangles that lie wholly outside `within`.
  void apply(Patch& patch, const Bounds& within) const;

 private:
  struct Pane {
    std::array<Point, 3> corners;  // clockwise
    Bounds bounds;
    double alpha = 0;  // at the first corner
    Point alpha_per_px;
  };

  template <typename Visit>
  void for_each_cell(const Bounds& box, const Visit& visit) const;

  std::vector<Pane> panes_;
  Bounds bounds_;
  int side_ = 1;  // in cells
  std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace tendril::runtime
