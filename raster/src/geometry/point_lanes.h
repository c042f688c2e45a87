// A point in one register, for the loops that every vertex goes through.

#pragma once

#include <cstring>
#include <span>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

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

inline PointLanes clamped(PointLanes point, const Bounds& to) {
  return least(most(point, load(to.low)), load(to.high));
}

// What `within_reach` keeps to. Were it a constant here, compilers would compare and select where
// one instruction does.
extern const Bounds kReach;

// within_reach(transform(point)).
class PointMapper {
 public:
  explicit PointMapper(const Transform& t)
      : per_x_{t.a, t.b}, per_y_{t.c, t.d}, origin_{t.e, t.f} {}

  PointLanes operator()(const Point& point) const {
    return clamped(per_x_ * point.x + per_y_ * point.y + origin_, reach_);
  }

 private:
  PointLanes per_x_;
  PointLanes per_y_;
  PointLanes origin_;
  Bounds reach_ = kReach;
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
