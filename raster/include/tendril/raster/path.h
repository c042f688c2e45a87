#pragma once

#include <tendril/raster/geometry.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tendril {

// Angles are radians, clockwise on the screen from +x.
struct Ellipse {
  Point centre;
  double radius_x = 0;
  double radius_y = 0;
  double rotation = 0;
};

// Lines and curves, built as Canvas 2D's Path2D is. A call with a non-finite number is ignored;
// a negative radius throws InputError. Arcs are stored as cubic curves.
class Path {
 public:
  // They take 1, 1, 2, 3 and 0 points. Every subpath starts with kMove, also after kClose.
  enum class Verb : std::uint8_t { kMove, kLine, kQuadratic, kCubic, kClose };

  Path& move_to(Point to);
  Path& line_to(Point to);
  Path& quadratic_to(Point control, Point to);
  Path& cubic_to(Point control1, Point control2, Point to);
  Path& arc_to(Point corner, Point towards, double radius);
  Path& arc(const Ellipse& ellipse, double from_angle, double to_angle, bool anticlockwise = false);
  // A closed subpath of its own.
  Path& circle(Point centre, double radius);
  Path& rect(const Rect& rect);
  // The radii, in x and y, go clockwise from the corner at (x, y), and shrink together until they
  // fit.
  Path& round_rect(const Rect& rect, const std::array<Point, 4>& radii);
  Path& round_rect(const Rect& rect, double radius);
  Path& close();
  // Adds the subpaths of `other`.
  Path& append(const Path& other, const Transform& transform = {});

  // Later arcs stay within 0.01 px of true when drawn this many times enlarged. Worth setting only
  // where a radius comes to tens of thousands of pixels.
  void expect_scale(double scale) { expected_scale_ = scale; }

  void transform(const Transform& transform);
  void clear();

  bool empty() const { return verbs_.empty(); }
  std::span<const Verb> verbs() const { return verbs_; }
  std::span<const Point> points() const { return points_; }

 private:
  void ensure_subpath(Point start);
  Point current_point() const;
  void sweep(const Transform& from_unit_circle, double from_angle, double turn, Point end);

  std::vector<Verb> verbs_;
  std::vector<Point> points_;
  std::size_t subpath_start_ = 0;
  double expected_scale_ = 1;
};

}  // namespace tendril
