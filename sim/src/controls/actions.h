// What a player can ask for in a scene, and the keys and gamepad controls that ask for it.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/src/fields/settings.h"

namespace tendril::sim {

// client/input/pad_profiles.js gives the same names.
std::vector<std::string> pad_controls();

inline constexpr struct BoundKeyKeys {
  static constexpr std::string_view kNoun = "a key";
  Key<std::string> code = Field("code", "", "As a browser names it: `KeyA`, `ArrowLeft`.").needed();
} kBoundKey;

inline constexpr struct BoundControlKeys {
  static constexpr std::string_view kNoun = "a gamepad control";
  Key<Word> control =
      Field("control", "", "`a` is the lowest face button, and `stick` the left one.")
          .one_of(pad_controls)
          .needed();
} kBoundControl;

inline constexpr struct ActionKeys {
  static constexpr std::string_view kNoun = "an action";
  Key<Groups> keys = Field("keys", "", "Its keys, in place of any default ones.")
                         .holding<kBoundKey>(kBoundKey.code);
  Key<Groups> pad = Field("pad", "", "Its gamepad controls, likewise.")
                        .holding<kBoundControl>(kBoundControl.control);
} kAction;

struct Action {
  std::string name;
  std::vector<std::string> keys;  // KeyboardEvent.code, in lower case
  std::vector<std::string> pad;
};

class Actions {
 public:
  Actions() = default;
  // The built-in ones, with what the scene's `actions` changes and adds. Throws InputError.
  explicit Actions(const NamedGroups& entries);

  const std::vector<Action>& all() const { return all_; }
  // Under any spelling of its name. Null if there is none.
  const Action* find(std::string_view name) const;
  // The one that a key names. Throws InputError there.
  const Action& named_by(const Settings& settings, const Key<std::string>& key) const;
  // The names of those that a gamepad's control is bound to.
  std::vector<std::string> on_pad(std::string_view control) const;

 private:
  std::vector<Action> all_;
};

}  // namespace tendril::sim
