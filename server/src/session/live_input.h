// Input from all of a scene's viewers, on its way to the next step.

#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "sim/src/tooling/scene_tests.h"

namespace tendril::server {

using ViewerId = std::uint32_t;

// Whether the input takes hold of something, rather than follows or ends what other input began.
bool begins_something(const Input& input);

class LiveInput {
 public:
  // Pointers are numbered anew, so that those of two viewers are told apart.
  void add(ViewerId viewer, Input input);
  // Lets go of all that the viewer holds.
  void release(ViewerId viewer);
  // Starts afresh after `record`, by letting go of all that it leaves held.
  void take_over_from(std::span<const sim::TimedInput> record);

  std::vector<Input> take() { return std::exchange(pending_, {}); }

 private:
  struct Held {
    std::map<int, int> pointers;  // from the viewer's number to the world's
    std::set<std::string> keys;
    std::set<std::string> actions;
  };

  void add_pointer(Held& held, PointerInput pointer);
  int free_pointer() const;
  void release(const Held& held);

  std::map<ViewerId, Held> held_;
  std::vector<Input> pending_;
};

}  // namespace tendril::server
