#pragma once

#include <array>
#include <vector>

#include "sim/src/geometry/figure.h"

namespace tendril::sim {

struct Triangulation {
  static constexpr int kOutside = -1;

  // Side i runs from corner i to the next, clockwise on the screen.
  struct Triangle {
    std::array<int, 3> corners;
    std::array<int, 3> beyond{kOutside, kOutside, kOutside};  // the triangle across each side

    int side_facing(int triangle) const {
      return beyond[0] == triangle ? 0 : beyond[1] == triangle ? 1 : 2;
    }
  };

  std::vector<Point> points;
  std::vector<Triangle> triangles;

  // `index` wraps round.
  Point corner(int triangle, int index) const {
    return points[triangles[triangle].corners[index % 3]];
  }
};

// The constrained Delaunay triangulation of a figure's inside, with its corners as the only points.
// They are rounded to 2⁻²⁴ of its size. Edges that cross or touch spoil only the triangles there.
Triangulation triangulate(const Figure& figure);

}  // namespace tendril::sim
