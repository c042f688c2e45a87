#include "authoring/src/play/input_use.h"

#include <algorithm>

#include "sim/src/view/camera.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

InputUse use_by(const PoseData& pose, ObjectIndex index, const Input& input) {
  const Object& object = *pose.data().objects[index].object;
  if (const auto* pointer = std::get_if<PointerInput>(&input)) {
    if (pointer->phase == PointerInput::Phase::kDouble) {
      return object.takes_strokes() ? InputUse::kNow : InputUse::kNone;
    }
    const auto away_px = pointer_distance({pose, index}, pointer->at_world_px);
    if (away_px && *away_px <= kPointerReachPx) return InputUse::kNow;
    return object.takes_strokes() ? InputUse::kIfDragged : InputUse::kNone;
  }
  const auto is_asked_for = [&](const Action& action) {
    const auto* key = std::get_if<KeyInput>(&input);
    return key != nullptr ? std::ranges::count(action.keys, lower_case(key->code)) > 0
                          : action.name == std::get<ActionInput>(input).name;
  };
  const bool listens = std::ranges::any_of(pose.data().actions.all(), [&](const Action& action) {
    return object.listens_to(action.name) && is_asked_for(action);
  });
  return listens ? InputUse::kNow : InputUse::kNone;
}

}  // namespace

InputUse use_of(const Pose& pose, const Input& input) {
  const PoseData& data = PoseData::of(pose);
  InputUse best = InputUse::kNone;
  for (ObjectIndex index = 0; index < data.data().objects.size(); ++index) {
    const InputUse use = data.is_present(index) ? use_by(data, index, input) : InputUse::kNone;
    if (use == InputUse::kNow) return use;
    if (use == InputUse::kIfDragged) best = use;
  }
  return best;
}

}  // namespace tendril::sim
