#include "server/src/edits/edit_history.h"

#include <fmt/core.h>
#include <tendril/error.h>

namespace tendril::server {
namespace {

constexpr std::size_t kMaxUndoSteps = 200;
constexpr std::size_t kMaxEditBytes = std::size_t{256} << 10;

}  // namespace

void EditHistory::set(const sim::Setting& setting, std::uint64_t gesture) {
  Edits next = edits();
  std::erase_if(next, [&](const sim::Setting& earlier) {
    return earlier.path == setting.path || earlier.path.starts_with(setting.path + ".");
  });
  next.push_back(setting);
  std::size_t bytes = 0;
  for (const sim::Setting& edit : next) bytes += edit.path.size() + edit.value_json.size();
  if (bytes > kMaxEditBytes) {
    throw InputError(fmt::format("unsaved edits are limited to {} KB; save or discard them",
                                 kMaxEditBytes >> 10));
  }
  if (gesture != 0 && gesture == gesture_) undo();
  push(std::move(next));
  gesture_ = gesture;
}

void EditHistory::discard() {
  if (!edits().empty()) push({});
}

void EditHistory::undo() {
  if (can_undo()) --current_;
  gesture_ = 0;
}

void EditHistory::redo() {
  if (can_redo()) ++current_;
  gesture_ = 0;
}

void EditHistory::push(Edits edits) {
  states_.resize(current_ + 1);
  states_.push_back(std::move(edits));
  if (states_.size() > kMaxUndoSteps) states_.pop_front();
  current_ = states_.size() - 1;
  gesture_ = 0;
}

}  // namespace tendril::server
