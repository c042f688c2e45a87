#include "server/src/play/live_input.h"

#include <algorithm>

namespace tendril::server {
namespace {

using Phase = PointerInput::Phase;

// Input piles up while a scene is paused. Past this, only letting go is taken.
constexpr std::size_t kMaxPending = 1024;
constexpr std::size_t kMaxHeldKeys = 64;

void note_held(std::set<std::string>& keys, const std::string& code, bool down) {
  if (!down) keys.erase(code);
  if (down && keys.size() < kMaxHeldKeys) keys.insert(code);
}

void note_value(std::map<std::string, double>& values, const std::string& name, double value) {
  values[name] = value;
  if (value == 0) values.erase(name);
}

}  // namespace

bool begins_something(const Input& input) {
  if (const auto* pointer = std::get_if<PointerInput>(&input)) {
    return pointer->phase == Phase::kDown || pointer->phase == Phase::kDouble;
  }
  if (const auto* key = std::get_if<KeyInput>(&input)) return key->down;
  const auto* action = std::get_if<ActionInput>(&input);
  return action == nullptr || action->value != 0;
}

void LiveInput::add(ViewerId viewer, Input input) {
  if (pending_.size() >= kMaxPending && begins_something(input)) return;
  Held& held = held_[viewer];
  if (const auto* pointer = std::get_if<PointerInput>(&input)) return add_pointer(held, *pointer);
  if (const auto* action = std::get_if<ActionInput>(&input)) {
    note_value(held.actions[""], action->name, action->value);
    return update_actions();
  }
  const auto& [down, code] = std::get<KeyInput>(input);
  const bool was_down = holds_key(code);
  note_held(held.keys, code, down);
  if (holds_key(code) != was_down) pending_.push_back(std::move(input));
}

void LiveInput::add_pad(ViewerId viewer, const std::string& control,
                        std::span<const std::string> actions, double value) {
  if (control.empty() || (pending_.size() >= kMaxPending && value > 0)) return;
  Held& held = held_[viewer];
  held.actions.erase(control);  // it may have been bound to others when it was pressed
  for (const std::string& name : actions) note_value(held.actions[control], name, value);
  update_actions();
}

bool LiveInput::holds_key(const std::string& code) const {
  return std::ranges::any_of(held_,
                             [&](const auto& entry) { return entry.second.keys.contains(code); });
}

void LiveInput::update_actions() {
  Values highest;
  for (const auto& [viewer, held] : held_) {
    for (const auto& [control, values] : held.actions) {
      for (const auto& [name, value] : values) highest[name] = std::max(highest[name], value);
    }
  }
  for (const auto& [name, value] : actions_) {
    if (!highest.contains(name)) add_action(name, 0);
  }
  for (const auto& [name, value] : highest) {
    if (actions_[name] != value) add_action(name, value);
  }
  actions_ = std::move(highest);
}

// Of a stick's values in a row, a step needs only the last. A tap keeps its press and its release.
void LiveInput::add_action(const std::string& name, double value) {
  const auto last = std::find_if(pending_.rbegin(), pending_.rend(), [&](const Input& input) {
    const auto* earlier = std::get_if<ActionInput>(&input);
    return earlier != nullptr && earlier->name == name;
  });
  if (value > 0 && last != pending_.rend() && begins_something(*last)) {
    *last = ActionInput{name, value};
  } else {
    pending_.emplace_back(ActionInput{name, value});
  }
}

void LiveInput::add_pointer(Held& held, PointerInput pointer) {
  const int own_number = pointer.pointer;
  const auto found = held.pointers.find(own_number);
  const bool is_held = found != held.pointers.end();
  if (is_held ? pointer.phase == Phase::kDown : pointer.lifts()) return;
  pointer.pointer = is_held ? found->second : free_pointer();
  if (pointer.phase == Phase::kDown) held.pointers[own_number] = pointer.pointer;
  if (pointer.lifts()) held.pointers.erase(found);
  if (pointer.phase == Phase::kCancel) return cancel_pointer(pointer.pointer);

  // Of several moves in a row, a step needs only the last.
  const auto last = std::find_if(pending_.rbegin(), pending_.rend(), [&](const Input& input) {
    const auto* earlier = std::get_if<PointerInput>(&input);
    return earlier != nullptr && earlier->pointer == pointer.pointer;
  });
  if (pointer.phase == Phase::kMove && last != pending_.rend() &&
      std::get<PointerInput>(*last).phase == Phase::kMove) {
    *last = pointer;
    return;
  }
  pending_.emplace_back(pointer);
}

// A press that no step has taken yet never happened.
void LiveInput::cancel_pointer(int number) {
  const auto is_its = [&](const Input& input) {
    const auto* pointer = std::get_if<PointerInput>(&input);
    return pointer != nullptr && pointer->pointer == number;
  };
  const auto press = std::find_if(pending_.rbegin(), pending_.rend(), [&](const Input& input) {
    return is_its(input) && std::get<PointerInput>(input).phase == Phase::kDown;
  });
  if (press == pending_.rend()) {
    pending_.emplace_back(PointerInput{.phase = Phase::kCancel, .pointer = number});
  } else {
    pending_.erase(std::remove_if(std::prev(press.base()), pending_.end(), is_its), pending_.end());
  }
}

bool LiveInput::begins_anything() const { return std::ranges::any_of(pending_, begins_something); }

int LiveInput::free_pointer() const {
  std::set<int> taken;
  for (const auto& [viewer, held] : held_) {
    for (const auto& [own_number, number] : held.pointers) taken.insert(number);
  }
  int number = 0;
  while (taken.contains(number)) ++number;
  return number;
}

void LiveInput::release(ViewerId viewer) {
  const auto gone = held_.extract(viewer);
  if (!gone) return;
  for (const auto& [own_number, number] : gone.mapped().pointers) cancel_pointer(number);
  for (const std::string& code : gone.mapped().keys) {
    if (!holds_key(code)) pending_.emplace_back(KeyInput{false, code});
  }
  update_actions();
}

void LiveInput::take_over_from(std::span<const sim::TimedInput> record) {
  std::set<int> pointers;
  std::set<std::string> keys;
  actions_.clear();
  for (const auto& [tick, input] : record) {
    if (const auto* pointer = std::get_if<PointerInput>(&input)) {
      if (pointer->phase == Phase::kDown) pointers.insert(pointer->pointer);
      if (pointer->lifts()) pointers.erase(pointer->pointer);
    } else if (const auto* key = std::get_if<KeyInput>(&input)) {
      note_held(keys, key->code, key->down);
    } else if (const auto* action = std::get_if<ActionInput>(&input)) {
      note_value(actions_, action->name, action->value);
    }
  }

  pending_.clear();
  for (const int number : pointers) cancel_pointer(number);
  for (const std::string& code : keys) {
    if (!holds_key(code)) pending_.emplace_back(KeyInput{false, code});
  }
  for (auto& [viewer, held] : held_) {
    held.pointers.clear();  // what they had hold of is elsewhere now
    for (const std::string& code : held.keys) {
      if (keys.insert(code).second) pending_.emplace_back(KeyInput{true, code});
    }
  }
  update_actions();
}

}  // namespace tendril::server
