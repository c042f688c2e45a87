#include "sim/src/physics/ropes/contact.h"

#include <algorithm>
#include <cmath>

#include "sim/src/physics/ropes/stay.h"

namespace tendril::sim {
namespace {

constexpr double kTolerancePx = 2e-3;
// What starts a step too near comes apart no faster than this.
constexpr double kMostPartingPx = 120 * kStepS;
// Between the outlines of two bodies that rest on each other.
constexpr double kRestingGapPx = 0.3;
constexpr double kLeastSlipPx = 1e-4;

const Solid& solid_of(std::span<const Solid> solids, BodyId body) {
  return solids[static_cast<std::size_t>(body)];
}

double weight_of(const Solid& solid) {
  return solid.kg > 0 ? solid.kg / (kStepS * kStepS) : HUGE_VAL;
}

int way_of(double slip_px) { return slip_px > kLeastSlipPx ? 1 : slip_px < -kLeastSlipPx ? -1 : 0; }

}  // namespace

Contact::Contact(Rope& rope, Touch& touch, std::span<const Solid> solids, double stiffness)
    : form_(touch.pair.corner < 0 ? Form::kNodeOnHull : Form::kCornerOnLink),
      touch_(&touch),
      node_(&rope.nodes[touch.pair.index]),
      stiffness_(stiffness),
      is_on_(touch.force > 0),
      force_(touch.force),
      sliding_(touch.sliding) {
  const Solid& solid = solid_of(solids, touch.pair.body);
  const Hull& hull = solid.hulls[touch.pair.part];
  clearance_px_ = rope.radius_px;
  friction_ = std::sqrt(rope.friction * solid.friction);
  most_grip_ = friction_ * force_;
  weight_ = std::min(node_->weight, weight_of(solid));
  reach_px_ = rope.radius_px + rope.leeway.rest_px / static_cast<double>(rope.nodes.size() - 1);
  if (form_ == Form::kNodeOnHull) {
    hulled_ = &solid;
    hull_ = &hull;
    allow(gap_to(hull, solid.to_local(solid.start, node_->at)).px);
  } else {
    cornered_ = &solid;
    corner_ = hull.knob(touch.pair.corner);
    corner_radius_px_ = hull.knob_radius_px(touch.pair.corner);
    clearance_px_ += corner_radius_px_;
    allow(gap_to(node_->at, node_[1].at, solid.to_world(solid.start, corner_)).px);
  }
}

Contact::Contact(const Guard& guard, std::span<const Solid> solids, double stiffness)
    : form_(Form::kCornerOnHull),
      cornered_(&solid_of(solids, guard.body)),
      hulled_(&solid_of(solids, guard.pair.body)),
      hull_(&hulled_->hulls[guard.pair.part]),
      stiffness_(stiffness) {
  const Hull& own = cornered_->hulls[guard.pair.index];
  corner_ = own.corners[guard.pair.corner];
  corner_radius_px_ = own.radius_px;
  weight_ = std::min(weight_of(*cornered_), weight_of(*hulled_));
  const auto gap_px = [&](Stance Solid::* stance) {
    return gap_to(*hull_, hulled_->to_local(hulled_->*stance,
                                            cornered_->to_world(cornered_->*stance, corner_)))
        .px;
  };
  // It asks only that ropes make nothing worse.
  clearance_px_ = std::min({own.radius_px + hull_->radius_px + kRestingGapPx, gap_px(&Solid::start),
                            gap_px(&Solid::unroped)});
}

Contact::Contact(const Bearing& bearing, std::span<const Solid> solids, double stiffness)
    : form_(Form::kBearing),
      cornered_(&solid_of(solids, bearing.to)),
      hulled_(&solid_of(solids, bearing.from)),
      bearing_(&bearing),
      friction_(bearing.friction),
      stiffness_(stiffness),
      weight_(std::min(weight_of(*cornered_), weight_of(*hulled_))),
      normal_(bearing.normal) {
  measure();
  sliding_ = way_of(slip_px());
  // They may come no nearer than they began, or than they would end without ropes.
  const double parting_px = gap_px_;
  is_on_ = parting_px < kTolerancePx;
  if (!is_on_) return;
  borne_force_ = bearing.force;
  force_ = dot(borne_force_, normal_);
  most_grip_ = friction_ * force_;
  clearance_px_ = parting_px + force_ / stiffness_;
}

void Contact::allow(double start_gap_px) {
  clearance_px_ = std::min(clearance_px_, start_gap_px + kMostPartingPx);
}

void Contact::measure_on_hull(const Move& point) {
  const Gap gap = swept_gap(
      *hull_,
      {hulled_->to_local(hulled_->start, point.from), hulled_->to_local(hulled_->end, point.to)},
      clearance_px_);
  normal_ = hulled_->end.turned(gap.normal);
  gap_px_ = gap.px - clearance_px_;
  pressed_ = Spot::on_body(*hulled_, point.to - normal_ * (gap.px - hull_->radius_px));
}

bool Contact::measure() {
  if (form_ == Form::kBearing) {
    const auto spot_on = [&](const Solid& solid) {
      return Spot::on_body(solid, bearing_->at + solid.end.centre - solid.unroped.centre);
    };
    pressing_ = spot_on(*cornered_);
    pressed_ = spot_on(*hulled_);
    gap_px_ = dot(normal_, pressing_.moved() - pressed_.moved()) - clearance_px_;
  } else if (form_ == Form::kNodeOnHull) {
    measure_on_hull({node_->at, node_->end});
    pressing_ = Spot::on_link(*node_, 0);
  } else {
    const Move corner{cornered_->to_world(cornered_->start, corner_),
                      cornered_->to_world(cornered_->end, corner_)};
    if (form_ == Form::kCornerOnHull) {
      measure_on_hull(corner);
    } else {
      const Gap gap =
          swept_gap({node_->at, node_->end}, {node_[1].at, node_[1].end}, corner, clearance_px_);
      normal_ = gap.normal;
      gap_px_ = gap.px - clearance_px_;
      pressed_ = Spot::on_link(*node_, gap.share);
    }
    pressing_ = Spot::on_body(*cornered_, corner.to - normal_ * corner_radius_px_);
  }
  if (is_on_) return std::abs(gap_px_ - foreseen_px_) <= kTolerancePx;
  if (gap_px_ >= -kTolerancePx) return true;
  is_on_ = true;
  sliding_ = way_of(slip_px());
  return false;
}

std::pair<double, double> Contact::grip_at(double slip_px) const {
  const double most = most_grip_;
  if (most <= 0) return {0, 0};
  if (flips_ < kMostReleases && sliding_ != 0) return {0, -most * sliding_};
  // One that cannot settle on sticking or sliding drags, just as hard at this speed.
  const double stiffness =
      flips_ < kMostReleases ? stiffness_ : most / std::max(std::abs(slip_px), kLeastSlipPx);
  return {stiffness, -stiffness * slip_px};
}

void Contact::add_to(Equations& equations) const {
  if (borne_force_ != Point{})
    equations.add(Slopes::between(pressed_, pressing_, borne_force_), 0, -1);
  if (!is_on_) return;
  equations.add(Slopes::between(pressed_, pressing_, normal_), stiffness_, -stiffness_ * gap_px_);
  const auto [grip, friction] = grip_at(slip_px());
  // The rest stands in for how the normal turns as things slide and roll, and adds no force.
  equations.add(Slopes::between(pressed_, pressing_, perpendicular(normal_)),
                grip + (form_ == Form::kBearing ? 0 : force_ / reach_px_), friction);
  if (form_ == Form::kCornerOnLink) {
    const double link_px = std::max(distance(node_->end, node_[1].end), 0.01);
    equations.add_link(node_->unknown, node_[1].unknown, node_->strain.way, 0,
                       force_ * (clearance_px_ + link_px) / (link_px * link_px), 0);
  }
  for (const Spot& spot : {pressing_, pressed_}) {
    if (spot.solid == nullptr || !spot.can_move() || spot.solid->hulls.front().radius_px > 0)
      continue;
    equations.add(Slopes().add_turn(*spot.solid, 1), force_ * length(spot.arm()), 0);
  }
}

bool Contact::accept(const Equations& equations) {
  if (!is_on_) return true;
  change_px_ = equations.change(Slopes::between(pressed_, pressing_, normal_));
  const double force = -stiffness_ * (gap_px_ + change_px_);
  if (force < -kLeastSlipPx * weight_ && releases_ < kMostReleases) {
    ++releases_;
    is_on_ = false;
    force_ = most_grip_ = 0;
    return false;
  }
  const double before = force_;
  const double slip =
      slip_px() + equations.change(Slopes::between(pressed_, pressing_, perpendicular(normal_)));
  force_ = std::max(force, 0.0);
  most_grip_ = may_wedge_ ? friction_ * force_ : std::min(most_grip_, friction_ * force_);
  if (most_grip_ <= 0) return true;
  const int was_sliding = sliding_;
  if (before <= 0) {
    sliding_ = way_of(slip);
  } else if (flips_ < kMostReleases) {
    if (sliding_ == 0 && stiffness_ * std::abs(slip) > most_grip_) sliding_ = slip > 0 ? 1 : -1;
    if (was_sliding * slip < -kLeastSlipPx) sliding_ = 0;
    if (sliding_ != was_sliding) {
      ++flips_;
      return false;
    }
  }
  // Friction is of the force before, which should be near the mark.
  constexpr int kMostSolutionsForFriction = 3;
  return ++solutions_ >= kMostSolutionsForFriction ||
         std::abs(force_ - before) <= force_ / 4 + kTolerancePx * weight_;
}

void Contact::keep_forces() const {
  if (touch_ == nullptr) return;
  touch_->force = force_;
  touch_->sliding = flips_ < kMostReleases ? sliding_ : way_of(slip_px());
}

}  // namespace tendril::sim
