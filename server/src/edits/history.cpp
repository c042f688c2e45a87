#include "server/src/edits/history.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>

namespace tendril::server {
namespace {

constexpr std::size_t kMaxGestures = 500;
constexpr std::size_t kMaxEditBytes = std::size_t{256} << 10;
constexpr std::size_t kMaxHistoryBytes = std::size_t{2} << 20;

void lay_over(std::vector<Edit>& edits, const std::vector<Edit>& later) {
  for (const Edit& edit : later) {
    std::erase_if(edits, [&](const Edit& earlier) { return edit.covers(earlier); });
    if (edit.value) edits.push_back(edit);
  }
}

std::size_t bytes_of(const std::vector<Edit>& edits) {
  std::size_t bytes = 0;
  for (const Edit& edit : edits) {
    bytes += edit.field.size() + edit.part.size() + (edit.value ? edit.value->bytes() : 0);
  }
  return bytes;
}

// The oldest gestures become one that stays.
void shorten(std::vector<Gesture>& gestures) {
  std::size_t bytes = 0;
  for (const Gesture& gesture : gestures) bytes += bytes_of(gesture.edits);
  while (gestures.size() > 2 && (gestures.size() > kMaxGestures || bytes > kMaxHistoryBytes)) {
    Gesture settled;
    for (const Gesture& old : {gestures[0], gestures[1]}) {
      if (old.undone_as == 0) lay_over(settled.edits, old.edits);
      bytes -= bytes_of(old.edits);
    }
    bytes += bytes_of(settled.edits);
    gestures.erase(gestures.begin());
    gestures.front() = std::move(settled);
  }
}

// One's own last, or else the last of someone who is no longer there to undo it.
auto* to_undo(auto& gestures, const std::string& person, const History::MayAdopt& may_adopt) {
  decltype(gestures.data()) own = nullptr;
  decltype(gestures.data()) orphan = nullptr;
  for (auto& gesture : gestures) {
    if (gesture.undone_as != 0 || gesture.person.empty()) continue;
    if (gesture.person == person) own = &gesture;
    if (may_adopt(gesture.person)) orphan = &gesture;
  }
  return own != nullptr ? own : orphan;
}

auto* to_redo(auto& gestures, const std::string& person) {
  decltype(gestures.data()) last = nullptr;
  for (auto& gesture : gestures) {
    if (gesture.person == person && gesture.undone_as > (last ? last->undone_as : 0))
      last = &gesture;
  }
  return last;
}

}  // namespace

bool lies_within(const std::string& path, const std::string& outer) {
  return path.starts_with(outer) && (path.size() == outer.size() || path[outer.size()] == '.');
}

std::vector<Edit> History::edits() const {
  std::vector<Edit> all;
  for (const Gesture& gesture : gestures) {
    if (gesture.undone_as == 0) lay_over(all, gesture.edits);
  }
  return all;
}

void History::add(const Author& author, const std::vector<Edit>& changes) {
  if (changes.empty()) return;
  std::vector<Edit> all = edits();
  lay_over(all, changes);
  if (bytes_of(all) > kMaxEditBytes) {
    throw InputError(fmt::format("unsaved edits are limited to {} KB; save or discard them",
                                 kMaxEditBytes >> 10));
  }
  std::erase_if(gestures, [&](const Gesture& gesture) {
    return gesture.person == author.person && gesture.undone_as != 0;
  });
  // One that goes on moves to the end, as it has the last word.
  Gesture gesture{.person = author.person, .open_as = author.gesture};
  const auto open = std::ranges::find(gestures, author.gesture, &Gesture::open_as);
  if (author.gesture != 0 && open != gestures.end()) {
    gesture.edits = std::move(open->edits);
    gestures.erase(open);
  }
  for (const Edit& change : changes) {
    std::erase_if(gesture.edits, [&](const Edit& earlier) { return change.covers(earlier); });
    gesture.edits.push_back(change);
  }
  gestures.push_back(std::move(gesture));
  shorten(gestures);
}

bool History::can_undo(const std::string& person, const MayAdopt& may_adopt) const {
  return to_undo(gestures, person, may_adopt) != nullptr;
}

bool History::can_redo(const std::string& person) const {
  return to_redo(gestures, person) != nullptr;
}

void History::undo(const std::string& person, const MayAdopt& may_adopt) {
  Gesture* gesture = to_undo(gestures, person, may_adopt);
  if (gesture == nullptr) return;
  gesture->undone_as = std::ranges::max_element(gestures, {}, &Gesture::undone_as)->undone_as + 1;
  gesture->person = person;
  gesture->open_as = 0;
}

void History::redo(const std::string& person) {
  if (Gesture* gesture = to_redo(gestures, person)) gesture->undone_as = 0;
}

}  // namespace tendril::server
