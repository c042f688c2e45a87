// What pointers, and the autopilot, do to a hydra.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/src/kinds/hydra/creature.h"
#include "sim/src/model/kind.h"

namespace tendril::sim::hydra {

// In coordinates relative to the hydra's `at`.
struct HydraState : State {
  Anatomy anatomy;
  int generation = 0;
  std::vector<Segment> lines;  // that are being drawn
  std::optional<std::size_t> lit;

  void hash(Hasher& hasher) const override;
};

// `genome` must outlive it.
std::unique_ptr<Actor> start_game(const Settings& settings, const Genome& genome, Random random);

}  // namespace tendril::sim::hydra
