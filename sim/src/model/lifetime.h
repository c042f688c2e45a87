// A kind that lists this key has parts that keep the settings they were born with. So when input
// changes one of its settings, the track keeps the earlier values for that long: after its first
// key come the others, the latest first, each with the world's time until which it held.

#pragma once

#include "sim/src/fields/field.h"

namespace tendril::sim {

inline constexpr Key<Numbers> kLife = Field("life", "2", "One length, or [least, most].")
                                          .in("s", 0, 120)
                                          .usually(0, 10)
                                          .affects_motion();

}  // namespace tendril::sim
