#include "raster/src/geometry/vector_math.h"
#include "support/src/portable_math.h"

namespace tendril {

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
  Bounds result;
  for (const Point corner :
       {box.low, Point{box.high.x, box.low.y}, box.high, Point{box.low.x, box.high.y}}) {
    result.add(within_reach(transform(corner)));
  }
  return result;
}

double largest_stretch(const Transform& transform) {
  const auto& [a, b, c, d, e, f] = transform;
  return (length({a + d, b - c}) + length({a - d, b + c})) / 2;
}

}  // namespace tendril
