#pragma once

#include <span>
#include <vector>

#include "sim/src/geometry/ribbon.h"

namespace tendril::sim {

// The smooth body around a chain's points: a quadratic curve from the middle of each link to the
// middle of the next. `s` runs from 0 at the root to 1 at the tip, evenly in length at rest.
class Spine {
 public:
  // One width for each point.
  Spine(std::span<const Point> points, std::span<const double> widths_px, double rest_length_px);

  Rib rib(double s) const;
  // Values of `s`, from `from` to `to`, between which the outline is within `tolerance_px` of
  // straight.
  std::vector<double> stations(double from, double to, double tolerance_px) const;
  // Takes +x towards the tip.
  Transform placement(double s) const;

  int links() const { return static_cast<int>(knots_.size()) - 3; }
  double rest_length_px() const { return rest_length_px_; }

 private:
  struct Knot {
    Point at;
    double half_width = 0;
  };

  std::vector<Knot> knots_;  // with one mirrored beyond each end, so the curve reaches the ends
  double rest_length_px_;
};

}  // namespace tendril::sim
