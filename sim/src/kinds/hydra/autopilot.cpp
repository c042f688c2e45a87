#include "sim/src/kinds/hydra/autopilot.h"

#include <algorithm>

#include "sim/src/geometry/angles.h"

namespace tendril::sim::hydra {
namespace {

constexpr double kDrawSeconds = 0.55;
constexpr double kPointSeconds = 0.4;
constexpr double kGiveWaySeconds = 8;
constexpr double kIdleSeconds = 0.5;
constexpr double kOvershootPx = 22;
constexpr double kNarrowestCutPx = 3;
constexpr int kTries = 20;  // one a tick, while it rests

}  // namespace

Autopilot::Autopilot(const Plan& plan, Random random)
    : plan_(plan), random_(random), seconds_left_(plan.pause_seconds) {}

void Autopilot::enter(Phase phase, double seconds) {
  phase_ = phase;
  seconds_left_ = seconds;
  tries_ = 0;
  best_merit_ = 0;
}

void Autopilot::give_way() { enter(Phase::kResting, kGiveWaySeconds); }

std::optional<Segment> Autopilot::line() const {
  if (phase_ != Phase::kDrawing) return std::nullopt;
  const double left = std::max(0.0, 1.4 * seconds_left_ / kDrawSeconds - 0.4);
  return Segment{stroke_.from, mix(stroke_.to, stroke_.from, left * left)};
}

std::optional<std::size_t> Autopilot::pointing_at() const {
  return phase_ == Phase::kPointing ? std::optional(target_) : std::nullopt;
}

void Autopilot::advance(Creature& creature, double seconds) {
  const Anatomy& anatomy = creature.anatomy();
  if (!anatomy.is_still()) return;
  seconds_left_ -= seconds;
  if (seconds_left_ > 0) return;
  const std::size_t count = anatomy.pieces().size();
  switch (phase_) {
    case Phase::kResting:
      return choose(creature);
    case Phase::kDrawing:
      creature.cut(stroke_);
      target_ = anatomy.pieces().size() - 1;
      return enter(Phase::kPointing, kPointSeconds);
    case Phase::kPointing:
      if (anatomy.can_pick(target_)) creature.pick(target_);
      return enter(Phase::kResting, plan_.pause_seconds);
    case Phase::kWithering:
      creature.wither();
      if (count == 0) enter(Phase::kResting, plan_.pause_seconds);
  }
}

void Autopilot::choose(const Creature& creature) {
  const Anatomy& anatomy = creature.anatomy();
  if (creature.generation() >= plan_.generations || anatomy.pieces().empty())
    return enter(Phase::kWithering, 0);
  // The lesser of two throws favours the old pieces, so that it branches rather than trails off.
  const int last = static_cast<int>(anatomy.pieces().size()) - 1;
  const int throws[] = {random_.integer(0, last), random_.integer(0, last)};
  const auto piece = static_cast<std::size_t>(std::min(throws[0], throws[1]));
  Segment stroke;
  if (const double merit = try_stroke(anatomy, piece, stroke); merit > best_merit_) {
    best_merit_ = merit;
    stroke_ = stroke;
  }
  if (++tries_ < kTries) return;
  if (best_merit_ > 0) return enter(Phase::kDrawing, kDrawSeconds);
  // With no limb to cut, it replaces a whole piece.
  target_ = piece;
  anatomy.can_pick(piece) ? enter(Phase::kPointing, kPointSeconds)
                          : enter(Phase::kResting, kIdleSeconds);
}

double Autopilot::try_stroke(const Anatomy& anatomy, std::size_t piece, Segment& stroke) {
  const Flesh& flesh = *anatomy.pieces()[piece].flesh;
  const std::vector<Skeleton::Bone>& bones = flesh.axis().bones;
  Disc disc{centre_of(flesh.bounds), longer_side(flesh.bounds) * 0.75};
  Point along = direction(random_.between(0, 360));
  if (!bones.empty()) {
    const Skeleton::Bone& bone = bones[random_.integer(0, static_cast<int>(bones.size()) - 1)];
    disc = bone.to;
    along = unit_or(bone.to.centre - bone.from.centre, along);
  }
  const Point reach = perpendicular(along) * (1.2 * disc.radius + kOvershootPx);
  stroke = {disc.centre - reach, disc.centre + reach};

  Anatomy trial = anatomy;
  trial.cut(stroke);
  const std::size_t limb = trial.pieces().size() - 1;
  if (limb < anatomy.pieces().size() || !trial.can_pick(limb)) return 0;
  const std::vector<Seam> seams = trial.seams_of(limb);
  const Segment& face = seams.front().line;
  if (face.length() < kNarrowestCutPx) return 0;

  // A clean cut through one long, stout limb, with space beyond it.
  const Point ahead = face.middle() + perpendicular(face.heading()) * 3 * plan_.widest_cut_px;
  const double reach_px = longer_side(trial.pieces()[limb].flesh->bounds);
  trial.remove(limb);
  const bool is_clean = seams.size() == 1 && trial.pieces().size() == anatomy.pieces().size();
  const double width = face.length() / plan_.widest_cut_px;
  const double space = std::min((1 + trial.distance_to(ahead)) / (3 * plan_.widest_cut_px), 1.0);
  return (is_clean ? 1 : 0.05) * (width < 1 ? 0.3 + width : 0.1 / width) * space * space *
         std::min(reach_px, 3 * plan_.widest_cut_px) *
         (plan_.room.grown(-plan_.widest_cut_px).contains({ahead, ahead}) ? 1 : 0.02);
}

}  // namespace tendril::sim::hydra
