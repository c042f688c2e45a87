#pragma once

#include <tendril/sim/input.h>

#include <set>
#include <string>
#include <vector>

#include "sim/src/controls/actions.h"

namespace tendril::sim {

// Gives each action one value: 1 while any of its keys is down, or else what it was last set to.
class ActionMixer {
 public:
  // `actions` outlive it.
  explicit ActionMixer(const Actions& actions);

  // What actors hear of `input`: itself, unless it is an action, and then each action whose value
  // it has changed.
  std::vector<Input> mix(const Input& input);

 private:
  struct Channel {
    std::set<std::string> keys_down;
    double direct = 0;

    double value() const { return keys_down.empty() ? direct : 1; }
  };

  const Actions& actions_;
  std::vector<Channel> channels_;  // one for each action
};

}  // namespace tendril::sim
