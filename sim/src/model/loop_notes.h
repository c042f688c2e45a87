// What is asked of a scene that is loaded as a loop, and what became of it.

#pragma once

#include <tendril/error.h>

#include <cstddef>
#include <optional>
#include <string>

namespace tendril::sim {

struct LoopWish {
  double seconds = 0;    // 0: the scene is left as it is written
  bool may_stop = true;  // what is far too slow for the loop stands still, rather than races
};

// About one thing that moves by the clock.
struct LoopNote {
  enum class Outcome { kKept, kChanged, kStopped, kRefused };

  std::optional<std::size_t> object;  // none: the scene's own
  Outcome outcome = Outcome::kKept;
  Place place;
  std::string text;  // starts with the key, as in "glow.pulse: 0.4 -> 0.5 Hz"
};

}  // namespace tendril::sim
