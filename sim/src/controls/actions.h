// What a player can ask for in a scene, and the keys and gamepad controls that ask for it.

#pragma once

#include <tendril/sim/scene.h>

#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

class Settings;
class Table;

struct Action {
  std::string name;
  std::vector<std::string> keys;  // KeyboardEvent.code, in lower case
  std::vector<std::string> pad;
};

class Actions {
 public:
  Actions() = default;
  // The built-in ones, with what the scene's `actions` changes and adds. Throws InputError.
  explicit Actions(const Settings& scene);

  const std::vector<Action>& all() const { return all_; }
  // Under any spelling of its name. Null if there is none.
  const Action* find(std::string_view name) const;
  // The one that a field names. Throws InputError at the field.
  const Action& named_by(const Settings& settings, std::string_view field) const;
  // The names of those that a gamepad's control is bound to.
  std::vector<std::string> on_pad(std::string_view control) const;

 private:
  std::vector<Action> all_;
};

const Actions& actions_of(const Scene& scene);

// The keys of one entry of a scene's `actions`.
const Table& action_table();

}  // namespace tendril::sim
