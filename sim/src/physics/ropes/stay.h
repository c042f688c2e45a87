// A link or a tether during one step: a spring, and limits that take hold and let go.

#pragma once

#include <algorithm>
#include <cmath>

#include "sim/src/physics/ropes/island.h"
#include "support/src/portable_math.h"

namespace tendril::sim {

// A limit or a contact that keeps changing its mind stays on, so that every step ends.
inline constexpr int kMostReleases = 3;

class Stay {
 public:
  // What is past its limits by more than this at the start is not put right at once, which would
  // fling whatever hangs on it.
  static constexpr double kMostRecoveryPx = 1500 * kStepS;

  // It is that `share` of something whose `leeway` and whose limits' `stiffness` these are.
  Stay(Strain& strain, const Leeway& leeway, double share, double stiffness, double start_px)
      : strain_(&strain),
        rest_px_(leeway.rest_px * share),
        start_px_(start_px),
        stiffness_(stiffness / share),
        low_px_(std::min(leeway.least_px * share, start_px + kMostRecoveryPx * share)),
        high_px_(std::max(leeway.most_px * share, start_px - kMostRecoveryPx * share)),
        is_rigid_(leeway.least_px == leeway.most_px) {
    const auto [kg, hz, damping_ratio] = leeway.spring;
    const double omega = portable::kTau * hz;
    // Nothing needs to be stiffer than a limit.
    spring_ = std::min(kg * omega * omega, stiffness) / share;
    damper_ = std::min(2 * kg * damping_ratio * omega / kStepS, stiffness) / share;
    if (is_rigid_) {
      low_px_ = high_px_ = start_px > rest_px_ ? high_px_ : low_px_;
      strain.limit = 1;
    }
  }

  Point way() const { return strain_->way; }
  double length_px() const { return length_px_; }
  // Its length, unless that is so short as to say little of its way.
  double scale_px() const { return std::max({length_px_, rest_px_ / 4, 0.01}); }
  double excess_px() const { return length_px_ - high_px_; }
  bool is_taut() const { return strain_->limit > 0; }
  void tauten() { strain_->limit = 1; }

  // Returns whether it is as the last solution foresaw.
  bool measure(Point between) {
    length_px_ = length(between);
    if (length_px_ > 1e-9) strain_->way = between / length_px_;
    const double tolerance_px = kTolerance * scale_px();
    const double error_px = std::abs(length_px_ - foreseen_px_);
    if (strain_->limit != 0) return error_px <= tolerance_px;
    if (length_px_ > high_px_ + tolerance_px) strain_->limit = 1;
    if (length_px_ < low_px_ - tolerance_px) strain_->limit = -1;
    return strain_->limit == 0 && (spring_ == 0 || error_px <= 10 * tolerance_px);
  }

  double tension_at(double px) const {
    const double past_px = strain_->limit > 0   ? px - high_px_
                           : strain_->limit < 0 ? px - low_px_
                                                : 0;
    return spring_ * (px - rest_px_) + damper_ * (px - start_px_) + stiffness_ * past_px;
  }
  double stiffness_along() const {
    return spring_ + damper_ + (strain_->limit != 0 ? stiffness_ : 0);
  }
  // Tension resists turning. This is what keeps a light rope under a heavy load from thrashing.
  double stiffness_across() const { return std::abs(strain_->tension) / scale_px(); }

  // Takes the tension from a solution that lengthens it so. Returns whether the solution stands,
  // for ends of that `weight`.
  bool accept(double change_px, double weight) {
    const double px = length_px_ + change_px;
    const double before = strain_->tension;
    strain_->tension = tension_at(px);
    const double holding = strain_->limit > 0 ? px - high_px_ : low_px_ - px;
    if (strain_->limit != 0 && !is_rigid_ && releases_ < kMostReleases &&
        stiffness_ * holding < -kTolerance * weight) {
      ++releases_;
      strain_->limit = 0;
      strain_->tension = tension_at(px);
      return false;
    }
    return std::abs(strain_->tension - before) <=
           std::max(std::abs(before), std::abs(strain_->tension)) / 2 + weight * scale_px();
  }
  void foresee(double change_px) { foreseen_px_ = length_px_ + change_px; }

 private:
  static constexpr double kTolerance = 1e-5;

  Strain* strain_;
  double rest_px_;
  double start_px_;
  double stiffness_;
  double low_px_;
  double high_px_;
  bool is_rigid_;
  double spring_ = 0;
  double damper_ = 0;
  double length_px_ = 0;
  double foreseen_px_ = 0;
  int releases_ = 0;
};

}  // namespace tendril::sim
