// A point in one register, for the loops that every vertex goes through.

#pragma once

#include <cstring>
#include <span>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

inline constexpr double kFarthest = 1e120;  // as in `within_reach`

using PointLanes = double __attribute__((vector_size(16)));

inline PointLanes load(const Point& point) {
  PointLanes lanes;
  std::memcpy(&lanes, &point, sizeof lanes);
  return lanes;
}
inline void store(PointLanes lanes, Point& point) {
  std::memcpy(static_cast<void*>(&point), &lanes, sizeof lanes);
}

// Both give `b` where `a` is undefined.
inline PointLanes least(PointLanes a, PointLanes b) { return a < b ? a : b; }
inline PointLanes most(PointLanes a, PointLanes b) { return a > b ? a : b; }

// within_reach(transform(point)).
class PointMapper {
 public:
  explicit PointMapper(const Transform& t) : per_x_{t.a, t.b}, per_y_{t.c, t.d}, origin_{t.e, t.f} {
    // Against a constant, compilers compare and select where one instruction would do.
    asm("" : "+m"(farthest_));
  }

  PointLanes operator()(const Point& point) const {
    return least(most(per_x_ * point.x + per_y_ * point.y + origin_, -farthest_), farthest_);
  }

 private:
  PointLanes per_x_;
  PointLanes per_y_;
  PointLanes origin_;
  PointLanes farthest_{kFarthest, kFarthest};
};

class BoundsFinder {
 public:
  void add(PointLanes point) {
    low_ = least(low_, point);
    high_ = most(high_, point);
  }
  Bounds bounds() const {
    Bounds found;
    store(low_, found.low);
    store(high_, found.high);
    return found;
  }

 private:
  PointLanes low_ = load(Bounds().low);
  PointLanes high_ = -low_;
};

inline Bounds bounds_of(std::span<const Point> points) {
  BoundsFinder finder;
  for (const Point& point : points) finder.add(load(point));
  return finder.bounds();
}

}  // namespace tendril::raster
