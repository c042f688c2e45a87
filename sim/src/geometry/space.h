#pragma once

#include <vector>

#include "sim/src/geometry/angles.h"

namespace tendril::sim {

// The coordinates that an object is written in: the world's, or those that its groups have moved,
// turned, scaled and mirrored. The world's own leave every number as it is, to the bit.
class Space {
 public:
  // That of a group which is placed like this in this one.
  Space inner(Point at, double degrees, double scale, bool mirrored) const {
    Space made;
    made.degrees_ = degrees_to_world(degrees);
    made.scale_ = scale_ * scale;
    made.facing_ = mirrored ? -facing_ : facing_;
    made.matrix_ = placed(to_world(at), direction(made.degrees_)) *
                   Transform::scaling(made.facing_ * made.scale_, made.scale_);
    made.inverse_ = made.matrix_.inverse().value_or(Transform{});
    made.is_world_ = made.matrix_ == Transform{};
    return made;
  }

  bool is_world() const { return is_world_; }
  double scale() const { return scale_; }
  double degrees() const { return degrees_; }
  // -1 if it is mirrored, and otherwise 1.
  double facing() const { return facing_; }

  Point to_world(Point point) const { return is_world_ ? point : matrix_(point); }
  Point from_world(Point point) const { return is_world_ ? point : inverse_(point); }
  Transform to_world(const Transform& own) const { return is_world_ ? own : matrix_ * own; }
  Transform from_world(const Transform& other) const {
    return is_world_ ? other : inverse_ * other;
  }
  std::vector<Point> to_world(std::vector<Point> points) const {
    for (Point& point : points) point = to_world(point);
    return points;
  }
  std::vector<double> lengths_to_world(std::vector<double> lengths) const {
    for (double& each : lengths) each *= scale_;
    return lengths;
  }
  Point vector_to_world(Point vector) const { return turned(matrix_, vector); }
  Point vector_from_world(Point vector) const { return turned(inverse_, vector); }
  double degrees_to_world(double own) const { return is_world_ ? own : degrees_ + facing_ * own; }
  double degrees_from_world(double other) const { return facing_ * (other - degrees_); }
  const Transform& matrix() const { return matrix_; }
  const Transform& inverse() const { return inverse_; }

 private:
  Point turned(const Transform& by, Point vector) const {
    return is_world_ ? vector : Transform{by.a, by.b, by.c, by.d, 0, 0}(vector);
  }

  Transform matrix_;
  Transform inverse_;
  double degrees_ = 0;
  double scale_ = 1;
  double facing_ = 1;
  bool is_world_ = true;
};

}  // namespace tendril::sim
