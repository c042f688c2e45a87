#include "sim/src/controls/actions.h"

#include <algorithm>
#include <set>

#include "sim/src/controls/key_codes.h"
#include "sim/src/document/node.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxActions = 64;
constexpr std::size_t kMaxNameBytes = 64;

using Names = std::vector<std::string>;

std::vector<Action> built_in_actions() {
  return {{"left", {"arrowleft", "keya"}, {"stick_left", "dpad_left"}},
          {"right", {"arrowright", "keyd"}, {"stick_right", "dpad_right"}},
          {"jump", {"space", "arrowup", "keyw"}, {"a", "dpad_up"}},
          {"grab", {"arrowdown", "keys", "keye", "shiftleft"}, {"x", "b", "right_trigger"}}};
}

Action read_action(const std::string& name, const Settings& settings) {
  if (name.empty() || name.size() > kMaxNameBytes) {
    settings.fail("an action's name has 1 to 64 characters");
  }
  std::set<std::string> keys;
  for (const Settings& key : settings.get(kAction.keys)) {
    const std::string objection = objection_to_key(key.get(kBoundKey.code));
    if (!objection.empty()) key.fail(kBoundKey.code, objection);
    keys.insert(lower_case(key.get(kBoundKey.code)));
  }
  std::set<std::string> pad;
  for (const Settings& control : settings.get(kAction.pad))
    pad.insert(control.get(kBoundControl.control));
  return {keyword(name), {keys.begin(), keys.end()}, {pad.begin(), pad.end()}};
}

// An input that the scene binds no longer does what it did by default.
void give_up(Names& defaults, const Names& taken) {
  for (const std::string& name : taken) std::erase(defaults, name);
}

}  // namespace

Actions::Actions(const NamedGroups& entries) : all_(built_in_actions()) {
  std::vector<Action> own;
  for (const auto& [name, entry] : entries) {
    const Action action = read_action(name, entry);
    if (std::ranges::count(own, action.name, &Action::name) > 0) {
      entry.fail("the action " + in_quotes(action.name) + " is repeated");
    }
    for (Action& other : all_) {
      give_up(other.keys, action.keys);
      give_up(other.pad, action.pad);
    }
    if (find(action.name) == nullptr) all_.push_back({action.name});
    if (all_.size() > kMaxActions) entry.fail("the scene is past the limit of 64 actions");
    own.push_back(action);
  }
  for (std::size_t i = 0; i < own.size(); ++i) {
    Action& action = *std::ranges::find(all_, own[i].name, &Action::name);
    if (entries[i].second.has(kAction.keys)) action.keys = own[i].keys;
    if (entries[i].second.has(kAction.pad)) action.pad = own[i].pad;
  }
}

const Action* Actions::find(std::string_view name) const {
  const auto found = std::ranges::find(all_, keyword(name), &Action::name);
  return found == all_.end() ? nullptr : &*found;
}

const Action& Actions::named_by(const Settings& settings, const Key<std::string>& key) const {
  const std::string& name = settings.get(key);
  if (const Action* action = find(name)) return *action;
  Names names;
  for (const Action& action : all_) names.push_back(action.name);
  std::string cure = suggest(name, names, "actions");
  if (!cure.ends_with('?')) cure += R"(; add others under the scene's "actions")";
  settings.fail(key, "there is no action " + in_quotes(name) + cure);
}

Names Actions::on_pad(std::string_view control) const {
  Names names;
  for (const Action& action : all_) {
    if (std::ranges::count(action.pad, control) > 0) names.push_back(action.name);
  }
  return names;
}

std::vector<std::string> pad_controls() {
  return {"a",
          "b",
          "x",
          "y",
          "left_bumper",
          "right_bumper",
          "left_trigger",
          "right_trigger",
          "select",
          "start",
          "dpad_left",
          "dpad_right",
          "dpad_up",
          "dpad_down",
          "stick_left",
          "stick_right",
          "stick_up",
          "stick_down",
          "stick_press",
          "right_stick_left",
          "right_stick_right",
          "right_stick_up",
          "right_stick_down",
          "right_stick_press"};
}

}  // namespace tendril::sim
