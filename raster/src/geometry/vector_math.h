#pragma once

#include <tendril/raster/geometry.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace tendril {

constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
// Positive where `b` is clockwise from `a` on the screen.
constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
// A quarter turn clockwise on the screen.
constexpr Point perpendicular(Point p) { return {-p.y, p.x}; }
constexpr Point mix(Point from, Point to, double t) { return from + (to - from) * t; }
// Eases from 0 to 1 as `t` does.
constexpr double smoothstep(double t) { return t * t * (3 - 2 * t); }
// Likewise as `x` goes between these two, and level beyond them.
constexpr double smoothstep(double from, double to, double x) {
  return smoothstep(std::clamp((x - from) / (to - from), 0.0, 1.0));
}
// Not std::hypot, whose last bit varies between libraries.
inline double length(Point p) { return std::sqrt(dot(p, p)); }
inline double distance(Point a, Point b) { return length(b - a); }
inline bool is_finite(Point p) { return std::isfinite(p.x) && std::isfinite(p.y); }
inline bool is_finite(const Transform& t) {
  return is_finite(Point{t.a, t.b}) && is_finite(Point{t.c, t.d}) && is_finite(Point{t.e, t.f});
}

// Brings an overflowed or undefined result back to where products of coordinates are finite.
inline Point within_reach(Point p) {
  static constexpr double kFarthest = 1e120;
  const auto limit = [](double v) { return v > -kFarthest ? std::min(v, kFarthest) : -kFarthest; };
  return {limit(p.x), limit(p.y)};
}

// An axis-aligned box that starts empty and grows.
struct Bounds {
  Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Point high = -low;

  void add(Point p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  Bounds grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
  bool touches(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y;
  }
  bool contains(const Bounds& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
           other.high.y <= high.y;
  }
};

inline Bounds overlap(const Bounds& a, const Bounds& b) {
  return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
          {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

// The box around `box` after `transform`.
Bounds transformed(const Bounds& box, const Transform& transform);

// The most that `transform` lengthens any vector.
double largest_stretch(const Transform& transform);

}  // namespace tendril
