#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "authoring/src/edit/scene_text.h"

namespace tendril::server {

using Edits = std::vector<sim::Setting>;

// The unsaved edits of a scene, with undo.
class EditHistory {
 public:
  const Edits& edits() const { return states_[current_]; }
  bool can_undo() const { return current_ > 0; }
  bool can_redo() const { return current_ + 1 < states_.size(); }

  // Successive changes with the same `gesture`, other than 0, are undone as one.
  void set(const sim::Setting& setting, std::uint64_t gesture);
  // This too can be undone.
  void discard();
  void undo();
  void redo();

 private:
  void push(Edits edits);

  std::deque<Edits> states_{Edits{}};
  std::size_t current_ = 0;
  std::uint64_t gesture_ = 0;
};

}  // namespace tendril::server
