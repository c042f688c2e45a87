#pragma once

#include <span>
#include <vector>

#include "sim/src/geometry/ribbon.h"

namespace tendril::sim {

// How a texture lies along a whole tentacle. Shares and fractions run from 0 at its root to 1 at
// its tip: the one in length at rest, the other in repeats.
class Stripes {
 public:
  // Evenly or, given the tentacle's widths, closer where it is thinner.
  explicit Stripes(double length_px, std::span<const double> widths_px = {});

  // In pixels of the texture as it is at the widest.
  double whole_px() const { return whole_px_; }
  double fraction_at(double share) const;
  double share_at(double fraction) const;

 private:
  double whole_px_;
  std::vector<double> fractions_;  // at even shares; empty if they are those shares
};

// The smooth body around the points of one piece: a quadratic curve from the middle of each link to
// the middle of the next. `s` runs from 0 at its start to 1 at its end, evenly in links.
class Spine {
 public:
  // One width for each point, and one share of the whole tentacle unless this is the whole.
  // `shares` and `stripes` outlive it.
  Spine(std::span<const Point> points, std::span<const double> widths_px,
        std::span<const double> shares, const Stripes& stripes);

  double share_at(double s) const;
  // From 0 to 1, whatever the share.
  double s_at(double share) const;

  Rib rib(double s) const;
  // Values of `s`, from `from` to `to`, between which the outline is within `tolerance_px` of
  // straight.
  std::vector<double> stations(double from, double to, double tolerance_px) const;
  // Takes +x towards the tip.
  Transform placement(double s) const;

  int links() const { return static_cast<int>(knots_.size()) - 3; }
  const Stripes& stripes() const { return stripes_; }

 private:
  struct Knot {
    Point at;
    double half_width = 0;
  };

  std::vector<Knot> knots_;  // with one mirrored beyond each end, so the curve reaches the ends
  std::span<const double> shares_;
  const Stripes& stripes_;
};

}  // namespace tendril::sim
