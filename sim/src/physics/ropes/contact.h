// Two things that may press on each other during one step.

#pragma once

#include <span>

#include "sim/src/physics/ropes/equations.h"

namespace tendril::sim {

class Contact {
 public:
  Contact(Rope& rope, Touch& touch, std::span<const Solid> solids, double stiffness);
  Contact(const Guard& guard, std::span<const Solid> solids, double stiffness);
  Contact(const Bearing& bearing, std::span<const Solid> solids, double stiffness);

  // Returns whether it is as the last solution foresaw.
  bool measure();
  void add_to(Equations& equations) const;
  // Takes its forces from a solution. Returns whether the solution stands.
  bool accept(const Equations& equations);
  void foresee(double share_of_solution) {
    foreseen_px_ = gap_px_ + share_of_solution * change_px_;
  }
  // From now on its friction can only fall. Where friction wedges a thing, each feeds the other.
  void stop_wedging() { may_wedge_ = false; }
  double depth_px() const { return std::max(0.0, -gap_px_); }
  // For the next step to start from.
  void keep_forces() const;

 private:
  enum class Form { kNodeOnHull, kCornerOnLink, kCornerOnHull, kBearing };

  void measure_on_hull(const Move& point);
  void allow(double start_gap_px);
  double slip_px() const {
    return dot(perpendicular(normal_), pressing_.moved() - pressed_.moved());
  }
  // Of friction, as `Equations::add` takes them.
  std::pair<double, double> grip_at(double slip_px) const;

  Form form_;
  Touch* touch_ = nullptr;
  Rope::Node* node_ = nullptr;
  const Solid* cornered_ = nullptr;  // the body whose corner it is
  Point corner_;
  double corner_radius_px_ = 0;
  const Solid* hulled_ = nullptr;
  const Hull* hull_ = nullptr;
  const Bearing* bearing_ = nullptr;
  Point borne_force_;  // what the step had already applied
  double clearance_px_ = 0;
  double friction_ = 0;
  double stiffness_;
  double weight_ = 0;    // of the lighter side
  double reach_px_ = 1;  // over which its normal may turn

  Spot pressing_;
  Spot pressed_;
  Point normal_;  // out of the pressed
  double gap_px_ = 0;
  double change_px_ = 0;
  double foreseen_px_ = 0;

  bool is_on_ = false;
  double force_ = 0;
  double most_grip_ = 0;
  bool may_wedge_ = true;
  int sliding_ = 0;
  int releases_ = 0;
  int flips_ = 0;  // between sticking and sliding
  int solutions_ = 0;
};

}  // namespace tendril::sim
