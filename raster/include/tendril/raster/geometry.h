// Lengths are pixels and y points down. Pixel (0, 0) is the square from (0, 0) to (1, 1).

#pragma once

#include <optional>

namespace tendril {

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point p) { return {-p.x, -p.y}; }
constexpr Point operator*(Point p, double factor) { return {p.x * factor, p.y * factor}; }
constexpr Point operator/(Point p, double divisor) { return {p.x / divisor, p.y / divisor}; }

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  bool operator==(const Rect&) const = default;
};

struct PixelSize {
  int width = 0;
  int height = 0;

  bool operator==(const PixelSize&) const = default;
};

struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const PixelRect&) const = default;
};

// Maps (x, y) to (a x + c y + e, b x + d y + f), as in Canvas 2D.
struct Transform {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  static constexpr Transform translation(Point by) { return {1, 0, 0, 1, by.x, by.y}; }
  static constexpr Transform scaling(double x, double y) { return {x, 0, 0, y, 0, 0}; }
  // Clockwise on the screen.
  static Transform rotation(double radians);

  constexpr Point operator()(Point p) const {
    return {a * p.x + c * p.y + e, b * p.x + d * p.y + f};
  }
  // Empty where the plane collapses.
  std::optional<Transform> inverse() const;

  bool operator==(const Transform&) const = default;
};

// `inner` is applied first.
constexpr Transform operator*(const Transform& outer, const Transform& inner) {
  const Point origin = outer({inner.e, inner.f});
  return {outer.a * inner.a + outer.c * inner.b,
          outer.b * inner.a + outer.d * inner.b,
          outer.a * inner.c + outer.c * inner.d,
          outer.b * inner.c + outer.d * inner.d,
          origin.x,
          origin.y};
}

}  // namespace tendril
