#pragma once

#include <tendril/sim/world.h>

namespace tendril::sim {

enum class InputUse { kNone, kNow, kIfDragged };

// Whether anything that is there in the pose would take up a press, a key or an action.
InputUse use_of(const Pose& pose, const Input& input);

}  // namespace tendril::sim
