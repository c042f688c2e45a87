// A tentacle's motion: it ties a rope, tunes it and pushes it about.

#pragma once

#include <memory>
#include <vector>

#include "sim/src/kinds/tentacle/plan.h"

namespace tendril::sim {

// What lies between two cuts, or a cut and an end.
struct ChainPiece {
  std::vector<Point> points;  // from root to tip
  Numbers shares;             // of the whole length, at each point; empty if it is the whole
};

struct ChainState : State {
  std::vector<ChainPiece> pieces;  // likewise in order
  bool holding = false;
  Point root_pull_kg;
  Point tip_pull_kg;

  void hash(Hasher& hasher) const override {
    for (const ChainPiece& piece : pieces) hasher.add_all(piece.points);
    hasher.add(holding);
  }
};

// The joints `share` of the way from one shape to another, with no link stretched to get there.
std::vector<Point> chain_between(const std::vector<Point>& from, const std::vector<Point>& to,
                                 double share, bool is_tip_tied);

// `plan` outlives it.
std::unique_ptr<Actor> start_chain(const ChainPlan& plan, Physics& physics);

}  // namespace tendril::sim
