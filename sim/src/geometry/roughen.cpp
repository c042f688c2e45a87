#include "sim/src/geometry/roughen.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "support/src/random.h"

namespace tendril::sim {
namespace {

double chip_length_px(double amount_px) { return std::max(2.0, 2.5 * amount_px); }

// Halves the edge and pushes its middle aside, by less each time.
void chip(Path& path, Point from, Point to, double amount_px, Random& random) {
  const double size_px = distance(from, to);
  if (size_px < chip_length_px(amount_px)) {
    path.line_to(to);
    return;
  }
  const double aside_px = random.between(-1, 1) * std::min(amount_px, 0.16 * size_px);
  const Point middle =
      mix(from, to, random.between(0.35, 0.65)) + perpendicular(to - from) * (aside_px / size_px);
  chip(path, from, middle, amount_px, random);
  chip(path, middle, to, amount_px, random);
}

}  // namespace

double rough_point_count(const Path& path, double amount_px) {
  double count = 0;
  for (const Polygon& polygon : flatten_path(path, amount_px / 3)) {
    Point previous = polygon.back();
    for (const Point point : polygon) {
      count += 1 + 2 * distance(previous, point) / chip_length_px(amount_px);
      previous = point;
    }
  }
  return count;
}

Path roughened(const Path& path, double amount_px, std::uint64_t seed) {
  Path rough;
  Random random(seed, "rough");
  for (const Polygon& polygon : flatten_path(path, amount_px / 3)) {
    rough.move_to(polygon.front());
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      // Each edge has a stream of its own, so moving one point leaves the other edges as they were.
      Random own(random.bits());
      chip(rough, polygon[i], polygon[(i + 1) % polygon.size()], amount_px, own);
    }
    rough.close();
  }
  return rough;
}

}  // namespace tendril::sim
