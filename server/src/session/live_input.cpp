#include "server/src/session/live_input.h"

#include <algorithm>

namespace tendril::server {
namespace {

using Phase = PointerInput::Phase;

// Input piles up while a scene is paused. Past this, only letting go is taken.
constexpr std::size_t kMaxPending = 1024;
constexpr std::size_t kMaxHeldNames = 64;

// False if that changes nothing, or would hold too many.
bool note_held(std::set<std::string>& held, const std::string& name, bool holds) {
  if (!holds) return held.erase(name) != 0;
  return held.size() < kMaxHeldNames && held.insert(name).second;
}

}  // namespace

bool begins_something(const Input& input) {
  if (const auto* pointer = std::get_if<PointerInput>(&input)) {
    return pointer->phase == Phase::kDown || pointer->phase == Phase::kDouble;
  }
  if (const auto* key = std::get_if<KeyInput>(&input)) return key->down;
  return std::get<ActionInput>(input).value != 0;
}

void LiveInput::add(ViewerId viewer, Input input) {
  if (pending_.size() >= kMaxPending && begins_something(input)) return;
  Held& held = held_[viewer];
  if (const auto* pointer = std::get_if<PointerInput>(&input)) return add_pointer(held, *pointer);
  if (const auto* key = std::get_if<KeyInput>(&input)) {
    if (!note_held(held.keys, key->code, key->down)) return;
  } else {
    const auto& [name, value] = std::get<ActionInput>(input);
    if (!note_held(held.actions, name, value != 0) && !held.actions.contains(name)) return;
  }
  pending_.push_back(std::move(input));
}

void LiveInput::add_pointer(Held& held, PointerInput pointer) {
  const int own_number = pointer.pointer;
  const auto found = held.pointers.find(own_number);
  const bool is_held = found != held.pointers.end();
  if (pointer.phase == (is_held ? Phase::kDown : Phase::kUp)) return;
  pointer.pointer = is_held ? found->second : free_pointer();
  if (pointer.phase == Phase::kDown) held.pointers[own_number] = pointer.pointer;
  if (pointer.phase == Phase::kUp) held.pointers.erase(found);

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
  if (const auto gone = held_.extract(viewer)) release(gone.mapped());
}

void LiveInput::release(const Held& held) {
  for (const auto& [own_number, number] : held.pointers) {
    pending_.emplace_back(PointerInput{.phase = Phase::kUp, .pointer = number});
  }
  for (const std::string& code : held.keys) pending_.emplace_back(KeyInput{false, code});
  for (const std::string& name : held.actions) pending_.emplace_back(ActionInput{name, 0});
}

void LiveInput::take_over_from(std::span<const sim::TimedInput> record) {
  *this = {};
  Held held;
  for (const auto& [tick, input] : record) {
    if (const auto* pointer = std::get_if<PointerInput>(&input)) {
      if (pointer->phase == Phase::kDown) held.pointers[pointer->pointer] = pointer->pointer;
      if (pointer->phase == Phase::kUp) held.pointers.erase(pointer->pointer);
    } else if (const auto* key = std::get_if<KeyInput>(&input)) {
      note_held(held.keys, key->code, key->down);
    } else {
      note_held(held.actions, std::get<ActionInput>(input).name, begins_something(input));
    }
  }
  release(held);
}

}  // namespace tendril::server
