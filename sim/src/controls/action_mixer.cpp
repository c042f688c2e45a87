#include "sim/src/controls/action_mixer.h"

#include <algorithm>

#include "support/src/text.h"

namespace tendril::sim {

ActionMixer::ActionMixer(const Actions& actions)
    : actions_(actions), channels_(actions.all().size()) {}

std::vector<Input> ActionMixer::mix(const Input& input) {
  if (std::holds_alternative<PointerInput>(input)) return {input};
  const auto* key = std::get_if<KeyInput>(&input);
  const auto* direct = std::get_if<ActionInput>(&input);
  const std::string code = key != nullptr ? lower_case(key->code) : "";
  const Action* named = direct != nullptr ? actions_.find(direct->name) : nullptr;

  std::vector<Input> heard;
  if (key != nullptr) heard.push_back(input);
  for (std::size_t i = 0; i < channels_.size(); ++i) {
    const Action& action = actions_.all()[i];
    Channel& channel = channels_[i];
    const double before = channel.value();
    if (&action == named) {
      channel.direct = direct->value > 0 ? std::min(direct->value, 1.0) : 0;  // NaN is 0
    } else if (key != nullptr && !key->down) {
      channel.keys_down.erase(code);
    } else if (key != nullptr && std::ranges::count(action.keys, code) > 0) {
      channel.keys_down.insert(code);
    }
    if (channel.value() != before) heard.emplace_back(ActionInput{action.name, channel.value()});
  }
  return heard;
}

}  // namespace tendril::sim
