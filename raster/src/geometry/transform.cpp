#include "raster/src/geometry/point_lanes.h"
#include "support/src/portable_math.h"

namespace tendril {

constinit const Bounds raster::kReach{{-1e120, -1e120}, {1e120, 1e120}};

Transform Transform::rotation(double radians) {
  const double cosine = portable::cos(radians);
  const double sine = portable::sin(radians);
  return {cosine, sine, -sine, cosine, 0, 0};
}

std::optional<Transform> Transform::inverse() const {
  const double determinant = a * d - b * c;
  if (determinant == 0 || !std::isfinite(determinant)) return std::nullopt;
  Transform undo{d / determinant, -b / determinant, -c / determinant, a / determinant, 0, 0};
  const Point origin = -undo({e, f});
  if (!is_finite(origin)) return std::nullopt;
  undo.e = origin.x;
  undo.f = origin.y;
  return undo;
}

Bounds transformed(const Bounds& box, const Transform& transform) {
  const raster::PointMapper mapped(transform);
  raster::BoundsFinder finder;
  finder.add(mapped(box.low));
  finder.add(mapped({box.high.x, box.low.y}));
  finder.add(mapped(box.high));
  finder.add(mapped({box.low.x, box.high.y}));
  return finder.bounds();
}

double largest_stretch(const Transform& transform) {
  const auto& [a, b, c, d, e, f] = transform;
  return (length({a + d, b - c}) + length({a - d, b + c})) / 2;
}

}  // namespace tendril
