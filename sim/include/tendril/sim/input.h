#pragma once

#include <tendril/raster/geometry.h>

#include <string>
#include <variant>

namespace tendril {

struct PointerInput {
  enum class Phase { kDown, kMove, kUp, kDouble };

  Phase phase = Phase::kMove;
  Point at_world_px;  // not read for kUp
  int pointer = 0;    // tells fingers and viewers apart
};

struct KeyInput {
  bool down = true;
  std::string code;  // as KeyboardEvent.code
};

struct ActionInput {
  std::string name;
  double value = 0;  // 0 to 1; holds until changed
};

using Input = std::variant<PointerInput, KeyInput, ActionInput>;

}  // namespace tendril
