#include "raster/src/geometry/line_cut.h"

namespace tendril::raster {
namespace {

// Kahan's way: the products nearly cancel for a long line that passes near the origin. An explicit
// fma is exact by definition, and so the same with or without the instruction.
double exact_cross(Point a, Point b) {
  const double product = a.y * b.x;
  return std::fma(a.x, b.y, -product) - std::fma(a.y, b.x, -product);
}

Point swapped(Point p) { return {p.y, p.x}; }

double y_where(Point from, Point to, double x) {
  if (from.y == to.y) return from.y;
  return (x * (to.y - from.y) - exact_cross(from, to)) / (to.x - from.x);
}

// Adds the points where `line`, which is part of the one from `from` to `to`, crosses low or high
// in x.
CutLine cut_at_x(const CutLine& line, Point from, Point to, double low, double high) {
  CutLine result;
  result.points[result.count++] = line.points[0];
  for (int i = 1; i < line.count; ++i) {
    const Point a = line.points[i - 1];
    const Point b = line.points[i];
    for (const double x : a.x < b.x ? std::array{low, high} : std::array{high, low}) {
      if (std::min(a.x, b.x) < x && x < std::max(a.x, b.x)) {
        const double y = std::clamp(y_where(from, to, x), std::min(a.y, b.y), std::max(a.y, b.y));
        result.points[result.count++] = {x, y};
      }
    }
    result.points[result.count++] = b;
  }
  return result;
}

}  // namespace

CutLine cut_line(Point from, Point to, const Bounds& box) {
  CutLine line = cut_at_x({{from, to}, 2}, from, to, box.low.x, box.high.x);
  // Rounding must not make y turn back, or a side could be crossed twice.
  if (line.count == 4 && (line.points[2].y < line.points[1].y) != (to.y < from.y)) {
    line.points[2].y = line.points[1].y;
  }
  for (Point& point : line.points) point = swapped(point);
  line = cut_at_x(line, swapped(from), swapped(to), box.low.y, box.high.y);
  for (Point& point : line.points) point = swapped(point);
  return line;
}

}  // namespace tendril::raster
