#pragma once

#include <tendril/raster/path.h>

#include <span>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

// No coordinate or length in a scene may be larger.
inline constexpr double kFarPx = 1e6;

using Polygon = std::vector<Point>;

struct Polyline {
  std::vector<Point> points;  // a closed one ends with its first point
  // The way in and the way out at each point, as unit vectors. They differ only at corners.
  std::vector<Point> arriving;
  std::vector<Point> leaving;
  bool closed = false;
};

// One for each subpath that has a length, with `steps` for each curve and each line.
std::vector<Polyline> sample_path(const Path& path, int steps);

// With every subpath closed.
Path closed(const Path& path);

// Through `points`, without corners.
Polyline smooth_polyline(std::span<const Point> points);

// One for each subpath, within `tolerance_px` of it.
std::vector<Polygon> flatten_path(const Path& path, double tolerance_px);

Bounds bounds_of(std::span<const Point> points);
Bounds bounds_of(const Path& path);
Bounds bounds_of(const Rect& rect);
Rect rect_of(const Bounds& bounds);

// Positive for a polygon that runs clockwise on the screen.
double signed_area(std::span<const Point> polygon);

struct Nearest {
  Point point;
  double distance = 0;
  double index = 0;  // with a fraction between two points
};

Nearest nearest_on(std::span<const Point> line, Point to);

// The value at `t`, from 0 to 1, of evenly spaced `values`.
double sample_evenly(std::span<const double> values, double t);

}  // namespace tendril::sim
