#include "sim/src/kinds/registry.h"

namespace tendril::sim {

// One line for each kind, in the order of the reference page. NAME_kind is in the kind's own file.
#define TENDRIL_KINDS(X) \
  X(group)               \
  X(tentacle)            \
  X(body)                \
  X(level)               \
  X(player)              \
  X(mover)               \
  X(trigger)             \
  X(river)               \
  X(lake)                \
  X(trail)               \
  X(particles)           \
  X(light)               \
  X(parallax)            \
  X(hydra)               \
  X(sky)                 \
  X(sprite)              \
  X(shape)               \
  X(text)

#define TENDRIL_DECLARE(name) const Kind& name##_kind();
#define TENDRIL_ADDRESS(name) &name##_kind(),

TENDRIL_KINDS(TENDRIL_DECLARE)

Kinds all_kinds() {
  static const Kind* const kinds[] = {TENDRIL_KINDS(TENDRIL_ADDRESS)};
  return kinds;
}

}  // namespace tendril::sim
