// What a panel can offer for an object, from its table of fields.

#pragma once

#include <tendril/sim/scene.h>

#include <map>
#include <string_view>

#include "authoring/src/edit/literal.h"
#include "sim/src/document/node.h"

namespace tendril::sim {

// Stands for the scene's own keys where an object's id may.
inline constexpr std::string_view kSceneId = "scene";

enum class Control {
  kNumber,
  kInteger,
  kBoolean,
  kSwitch,  // turns a group on or off
  kChoice,
  kColor,
  kPoint,
  kPath,
  kNumbers,
  kColors,
  kText,
  kAnimated,
};

// As the preview's protocol has it.
std::string_view name_of(Control control);

struct Tunable {
  std::string key;  // dotted, as --set takes it after the id
  Control control = Control::kText;
  Literal value;
  Origin origin = Origin::kDefault;
  bool is_derived = false;  // a default that depends on other values
  bool affects_motion = false;
  std::string_view unit;
  std::string_view help;
  std::vector<std::string> choices;
  std::optional<std::pair<double, double>> range;  // that suits a slider
};

struct Tunables {
  // Both give null if there is none. A holder is the field that `key` names or names a part of.
  const Tunable* find(std::string_view key) const;
  const Tunable* holder_of(const std::string& key) const;
  // How many groups are in the list that `key` leads through; 0 if it leads through none.
  std::size_t sibling_count(const std::string& key) const;

  std::string id;
  std::string kind;      // empty for an unknown id
  bool is_named = true;  // the id is not just its place among its kind
  std::vector<Tunable> fields;
  std::map<std::string, std::size_t> list_sizes;  // by key
};

Tunables tunables_of(const Scene& scene, const std::string& id);

struct Setting {
  std::string path;  // as --set takes it
  Literal value;
  bool is_path_data = false;  // in which one blank is as good as another

  std::string id() const { return path.substr(0, path.find('.')); }
  bool operator==(const Setting&) const = default;
};

// What must be set for `scene` to have all the values of `wanted`.
std::vector<Setting> settings_to_match(const Scene& scene, const Scene& wanted);

}  // namespace tendril::sim
