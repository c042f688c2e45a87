#pragma once

#include <array>
#include <utility>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

// The most that a flattened curve strays from the true one.
inline constexpr double kFlatnessPx = 0.1;

// A curve that needs more chords than this is halved first, so that what is out of view is skipped.
inline constexpr int kMaxChords = 64;

// A quadratic (3 points) or cubic (4 points) curve.
template <int kPoints>
struct Bezier {
  std::array<Point, kPoints> points;

  Point start() const { return points.front(); }
  Point end() const { return points.back(); }

  Point at(double t) const {
    const double s = 1 - t;
    const auto& p = points;
    if constexpr (kPoints == 1) {
      return p[0];
    } else if constexpr (kPoints == 2) {
      return mix(p[0], p[1], t);
    } else if constexpr (kPoints == 3) {
      return p[0] + (p[1] - p[0]) * (2 * s * t) + (p[2] - p[0]) * (t * t);
    } else {
      return p[0] + ((p[1] - p[0]) * s + (p[2] - p[0]) * t) * (3 * s * t) +
             (p[3] - p[0]) * (t * t * t);
    }
  }

  Bezier<kPoints - 1> derivative() const {
    Bezier<kPoints - 1> result;
#pragma GCC unroll 3
    for (int i = 0; i + 1 < kPoints; ++i) {
      result.points[i] = (points[i + 1] - points[i]) * (kPoints - 1);
    }
    return result;
  }

  std::pair<Bezier, Bezier> halves() const {
    Bezier first;
    Bezier second = *this;
    for (int done = 0; done < kPoints; ++done) {
      first.points[done] = second.points[0];
      for (int i = 0; i + 1 < kPoints - done; ++i) {
        second.points[i] = (second.points[i] + second.points[i + 1]) * 0.5;
      }
    }
    return {first, second};
  }

  Bounds hull() const {
    Bounds box;
    for (const Point point : points) box.add(point);
    return box;
  }
};

// How many chords, evenly spaced in t, stay within `tolerance` of the curve with these points;
// kMaxChords + 1 for any more.
template <int kPoints>
int chords_for(const Point* points, double tolerance) {
  double sharpest = 0;
#pragma GCC unroll 2
  for (int i = 0; i + 2 < kPoints; ++i) {
    const Point bend = (points[i + 2] - points[i + 1]) - (points[i + 1] - points[i]);
    sharpest = std::max(sharpest, dot(bend, bend));
  }
  constexpr double kBendFactor = (kPoints - 1) * (kPoints - 2);
  const double squared_count = std::sqrt(sharpest) * (kBendFactor / 8 / tolerance);
  if (squared_count < kMaxChords * kMaxChords - 1)
    return static_cast<int>(std::sqrt(static_cast<float>(squared_count))) + 1;
  // Far from the origin, what looks like a bend may be rounding, which no halving removes.
  return sharpest * kBendFactor * kBendFactor < dot(points[0], points[0]) * 1e-26 ? 1
                                                                                  : kMaxChords + 1;
}

}  // namespace tendril::raster
