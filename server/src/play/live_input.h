// Input from all of a scene's viewers, on its way to the next step.

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "authoring/src/scenes/scene_tests.h"

namespace tendril::server {

using ViewerId = std::uint32_t;

// Whether the input takes hold of something, rather than follows or ends what other input began.
bool begins_something(const Input& input);

class LiveInput {
 public:
  // Pointers are numbered anew, so that those of two viewers are told apart. A key is down while
  // anyone holds it, and an action has the highest value that anything gives it.
  void add(ViewerId viewer, Input input);
  // A gamepad's control, with the actions that it is bound to.
  void add_pad(ViewerId viewer, const std::string& control, std::span<const std::string> actions,
               double value);
  // Lets go of all that the viewer holds.
  void release(ViewerId viewer);
  // Starts afresh after `record`: lets go of what only that holds, and presses the keys and actions
  // that only the viewers hold.
  void take_over_from(std::span<const sim::TimedInput> record);

  // Whether any of what is waiting takes hold of something.
  bool begins_anything() const;
  std::vector<Input> take() { return std::exchange(pending_, {}); }

 private:
  using Values = std::map<std::string, double>;  // of actions, and never 0

  struct Held {
    std::map<int, int> pointers;  // from the viewer's number to the world's
    std::set<std::string> keys;
    std::map<std::string, Values> actions;  // by the gamepad's control; direct ones under ""
  };

  void add_pointer(Held& held, PointerInput pointer);
  void cancel_pointer(int number);
  int free_pointer() const;
  bool holds_key(const std::string& code) const;
  // Passes on each action whose highest value has changed.
  void update_actions();
  void add_action(const std::string& name, double value);

  std::map<ViewerId, Held> held_;
  Values actions_;  // as they will be after `pending_`
  std::vector<Input> pending_;
};

}  // namespace tendril::server
