#include "sim/src/kinds/hydra/creature.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/src/geometry/islands.h"
#include "sim/src/kinds/hydra/graft.h"

namespace tendril::sim::hydra {
namespace {

using enum Motion::Way;

constexpr double kShrinkSeconds = 0.9;
constexpr double kGrowSeconds = 1.2;

// For a piece that hangs on nothing.
Segment lowest_spot(const Figure& figure) {
  const Point lowest = *std::ranges::max_element(figure.front(), {}, &Point::y);
  return {lowest + Point{kTouchPx, 0}, lowest - Point{kTouchPx, 0}};
}

}  // namespace

double insect_ease(double time) {
  struct Dart {
    double start;
    double end;
    double share;
  };
  constexpr Dart kDarts[] = {
      {0, 0.17, 0.17}, {0.24, 0.45, 0.3}, {0.53, 0.72, 0.25}, {0.8, 1, 0.13}, {0, 1, 0.15}};
  if (time >= 1) return 1;
  double gone = 0;
  for (const auto& [start, end, share] : kDarts) gone += share * smoothstep(start, end, time);
  return gone;
}

Creature::Creature(const Genome& genome, Random random) : genome_(genome), random_(random) {
  start_again();
}

void Creature::cut(const Segment& stroke) {
  const std::size_t before = anatomy_.pieces().size();
  anatomy_.cut(stroke);
  if (anatomy_.pieces().size() > before) cuts_.push_back(mix(stroke.from, stroke.to, 0.5));
}

void Creature::start_again() {
  Figure first = genome_.figure;
  if (!genome_.firsts.empty()) {
    const double scale = genome_.size_px / Silhouette::kSidePx;
    first = transformed(one_of(genome_.firsts, random_).figure, Transform::scaling(scale, scale));
  }
  anatomy_ = {};
  generation_ = 0;
  for (Figure& island : islands_of(first)) {
    if (anatomy_.pieces().size() < Anatomy::kMaxPieces) anatomy_.add(std::move(island));
  }
}

void Creature::wither() {
  if (anatomy_.pieces().empty()) {
    start_again();
    for (std::size_t i = 0; i < anatomy_.pieces().size(); ++i)
      begin(i, kGrowing, {lowest_spot(anatomy_.pieces()[i].flesh->figure)});
    return;
  }
  // Of two that hang on each other, the newer goes first.
  for (std::size_t i = anatomy_.pieces().size(); i-- > 0;) {
    if (anatomy_.can_pick(i)) draw_in(i, kWithering);
  }
  if (anatomy_.is_still()) draw_in(anatomy_.pieces().size() - 1, kWithering);
}

void Creature::draw_in(std::size_t piece, Motion::Way way) {
  std::vector<Segment> roots;
  for (const Seam& seam : anatomy_.seams_of(piece)) roots.push_back(seam.line);
  if (roots.empty()) roots.push_back(lowest_spot(anatomy_.pieces()[piece].flesh->figure));
  begin(piece, way, roots);
}

void Creature::begin(std::size_t piece, Motion::Way way, const std::vector<Segment>& roots) {
  Piece& moving = anatomy_.piece(piece);
  auto skeleton = std::make_shared<const Skeleton>(moving.flesh->figure, roots);
  const double front_px = way == kGrowing ? 0 : skeleton->length_px();
  moving.motion = {way, std::move(skeleton), 0, front_px};
  if (way == kGrowing) moving.flesh = std::make_shared<const Flesh>(Figure());
}

bool Creature::advance_piece(Piece& piece, double seconds) {
  Motion& motion = *piece.motion;
  const bool grows = motion.way == kGrowing;
  motion.progress += seconds / (grows ? kGrowSeconds : kShrinkSeconds);
  if (motion.progress >= 1 && !grows) return false;
  const double gone = insect_ease(motion.progress);
  motion.front_px = motion.skeleton->length_px() * (grows ? gone : 1 - gone);
  auto next = std::make_shared<const Flesh>(motion.skeleton->within(motion.front_px));
  // While the front all but halts, the flattening of its arcs can outweigh its step.
  if (motion.progress >= 1 || (next->area_px2 > piece.flesh->area_px2) == grows)
    piece.flesh = std::move(next);
  if (motion.progress >= 1) piece.motion.reset();
  return true;
}

void Creature::advance(double seconds) {
  for (std::size_t i = anatomy_.pieces().size(); i-- > 0;) {
    Piece& piece = anatomy_.piece(i);
    if (!piece.motion || advance_piece(piece, seconds)) continue;
    const bool regrows = piece.motion->way == kShrinking;
    const std::vector<Seam> seams = anatomy_.seams_of(i);
    if (regrows && !seams.empty()) sprout(seams.front().second, seams.front().line);
    anatomy_.remove(i);
  }
}

void Creature::sprout(std::size_t stump, const Segment& face) {
  Figure figure =
      best_graft(genome_.library, stump_of(anatomy_.pieces()[stump].flesh->figure, face),
                 genome_.sprout_size_px, anatomy_, genome_.room, random_);
  if (figure.empty()) return;
  const std::size_t piece = anatomy_.add(std::move(figure));
  anatomy_.join({piece, stump, face});
  begin(piece, kGrowing, {face});
  ++generation_;
}

}  // namespace tendril::sim::hydra
