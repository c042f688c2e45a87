#include "sim/src/geometry/polyline.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {
namespace {

// A line or a Bézier curve.
struct Curve {
  std::array<Point, 4> controls{};
  int degree = 1;

  Point at(double t) const {
    if (t == 1) return controls[degree];
    std::array<Point, 4> p = controls;
    for (int n = degree; n > 0; --n) {
      for (int i = 0; i < n; ++i) p[i] = mix(p[i], p[i + 1], t);
    }
    return p[0];
  }

  Point tangent(double t) const {
    Curve derivative{{}, degree - 1};
    for (int i = 0; i < degree; ++i) derivative.controls[i] = controls[i + 1] - controls[i];
    // The derivative vanishes where control points coincide.
    const Point chord = at(std::min(1.0, t + 1e-3)) - at(std::max(0.0, t - 1e-3));
    return unit_or(derivative.at(t), unit_or(chord, {1, 0}));
  }

  bool has_length() const {
    return std::any_of(controls.begin() + 1, controls.begin() + degree + 1,
                       [&](Point control) { return distance(control, controls[0]) > 1e-6; });
  }

  int steps_within(double tolerance_px) const {
    double bend = 0;
    for (int i = 0; i + 2 <= degree; ++i) {
      bend = std::max(bend, length(controls[i] - controls[i + 1] * 2 + controls[i + 2]));
    }
    const double steps = std::sqrt(degree * (degree - 1) * bend / (8 * tolerance_px));
    return static_cast<int>(std::clamp(std::ceil(steps), 1.0, 256.0));
  }
};

struct Subpath {
  std::vector<Curve> curves;
  bool closed = false;
};

std::vector<Subpath> subpaths_of(const Path& path) {
  std::vector<Subpath> subpaths;
  const Point* next = path.points().data();
  Point start;
  Point pen;
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::kMove) {
      subpaths.emplace_back();
      start = pen = *next++;
      continue;
    }
    Curve curve{{pen, start}};
    if (verb == Path::Verb::kClose) {
      subpaths.back().closed = true;
    } else {
      curve.degree = verb == Path::Verb::kLine ? 1 : verb == Path::Verb::kQuadratic ? 2 : 3;
      for (int i = 1; i <= curve.degree; ++i) curve.controls[i] = *next++;
    }
    pen = curve.controls[curve.degree];
    if (curve.has_length()) subpaths.back().curves.push_back(curve);
  }
  std::erase_if(subpaths, [](const Subpath& subpath) { return subpath.curves.empty(); });
  return subpaths;
}

void add_point(Polyline& line, Point point, Point tangent) {
  line.points.push_back(point);
  line.arriving.push_back(tangent);
  line.leaving.push_back(tangent);
}

}  // namespace

std::vector<Polyline> sample_path(const Path& path, int steps) {
  std::vector<Polyline> lines;
  for (const Subpath& subpath : subpaths_of(path)) {
    Polyline& line = lines.emplace_back(Polyline{.closed = subpath.closed});
    add_point(line, subpath.curves.front().at(0), subpath.curves.front().tangent(0));
    for (const Curve& curve : subpath.curves) {
      line.leaving.back() = curve.tangent(0);
      for (int i = 1; i <= steps; ++i) {
        const double t = static_cast<double>(i) / steps;
        add_point(line, curve.at(t), curve.tangent(t));
      }
    }
    if (line.closed) line.leaving.back() = line.leaving.front();
  }
  return lines;
}

Path closed(const Path& path) {
  Path loops;
  for (const Subpath& subpath : subpaths_of(path)) {
    loops.move_to(subpath.curves.front().controls[0]);
    for (const auto& [p, degree] : subpath.curves) {
      if (degree == 1) loops.line_to(p[1]);
      if (degree == 2) loops.quadratic_to(p[1], p[2]);
      if (degree == 3) loops.cubic_to(p[1], p[2], p[3]);
    }
    loops.close();
  }
  return loops;
}

Polyline smooth_polyline(std::span<const Point> points) {
  Polyline line;
  Point tangent{1, 0};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point chord = points[std::min(i + 1, points.size() - 1)] - points[i > 0 ? i - 1 : 0];
    tangent = unit_or(chord, tangent);
    add_point(line, points[i], tangent);
  }
  return line;
}

std::vector<Polygon> flatten_path(const Path& path, double tolerance_px) {
  std::vector<Polygon> polygons;
  for (const Subpath& subpath : subpaths_of(path)) {
    Polygon& polygon = polygons.emplace_back(1, subpath.curves.front().at(0));
    for (const Curve& curve : subpath.curves) {
      const int steps = curve.steps_within(tolerance_px);
      for (int i = 1; i <= steps; ++i) polygon.push_back(curve.at(static_cast<double>(i) / steps));
    }
    if (polygon.back() == polygon.front()) polygon.pop_back();
  }
  return polygons;
}

Bounds bounds_of(std::span<const Point> points) {
  Bounds bounds;
  for (const Point point : points) bounds.add(point);
  return bounds;
}

Bounds bounds_of(const Path& path) {
  Bounds bounds;
  for (const Polygon& polygon : flatten_path(path, 0.1)) {
    for (const Point point : polygon) bounds.add(point);
  }
  return bounds;
}

Bounds bounds_of(const Rect& rect) {
  return {{rect.x, rect.y}, {rect.x + rect.width, rect.y + rect.height}};
}

Rect rect_of(const Bounds& bounds) {
  return {bounds.low.x, bounds.low.y, bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y};
}

double signed_area(std::span<const Point> polygon) {
  double twice = 0;
  for (std::size_t i = 1; i + 1 < polygon.size(); ++i) {
    twice += cross(polygon[i] - polygon[0], polygon[i + 1] - polygon[0]);
  }
  return twice / 2;
}

Nearest nearest_on(std::span<const Point> line, Point to) {
  Nearest best{line.front(), distance(line.front(), to), 0};
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const Point along = line[i + 1] - line[i];
    const double t = std::clamp(dot(to - line[i], along) / (dot(along, along) + 1e-18), 0.0, 1.0);
    const Point point = line[i] + along * t;
    if (distance(point, to) < best.distance) {
      best = {point, distance(point, to), static_cast<double>(i) + t};
    }
  }
  return best;
}

double sample_evenly(std::span<const double> values, double t) {
  const double position = std::clamp(t, 0.0, 1.0) * static_cast<double>(values.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  if (index + 1 >= values.size()) return values.back();
  return values[index] + (values[index + 1] - values[index]) * (position - std::floor(position));
}

}  // namespace tendril::sim
