#pragma once

#include "sim/src/kinds/hydra/creature.h"
#include "sim/src/kinds/kind.h"

namespace tendril::sim::hydra {

// Loads the shapes that a hydra's settings name, and fills in its `at` and its sizes. Throws
// InputError.
Genome read_genome(Settings& settings, Workshop& workshop);

// Changes when a file that it was read from gives other shapes.
std::uint64_t digest_of(const Genome& genome);

}  // namespace tendril::sim::hydra
