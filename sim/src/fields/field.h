// A table lists the keys of one kind of thing. It drives the parser, its messages, --set, the JSON
// Schema, the sliders in the browser and the reference page.

#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

// No coordinate or length in a scene may be larger.
inline constexpr double kFarPx = 1e6;

enum class FieldType {
  kNumber,
  kInteger,
  kBoolean,
  kChoice,
  kColor,
  kPoint,
  kRect,     // [x, y, width, height]
  kNumbers,  // one or more
  kColors,   // one or more
  kPath,     // SVG path data
  kText,
  kTexture,  // a name from `textures`, a built-in texture or a file
  kId,       // of an object
  kAnchor,   // a point or an object's id
  kGroup,    // a map with a table of its own; `true` takes its defaults and `false` leaves it out
  kGroups,   // a list of such maps
  kNamed,    // a map of such maps, under names that the scene chooses
  kAny,      // left to whoever reads the table
};

class Table;
struct Value;

struct Field {
  // `fallback_yaml` is the default; empty if there is none.
  Field(std::string_view key, FieldType of_type, std::string_view fallback_yaml,
        std::string_view help_line)
      : name(key), type(of_type), fallback(fallback_yaml), help(help_line) {}

  // The unit, and the range outside which a value is refused.
  Field& in(std::string_view unit_name, double lowest = -kFarPx, double highest = kFarPx);
  // A narrower range that suits a slider.
  Field& usually(double lowest, double highest);
  Field& one_of(std::vector<std::string> words);
  // A group may be written as just the value of its `shorthand_key`.
  Field& holding(const Table& inner, std::string_view shorthand_key = {});
  // A change of it changes what happens, not only how that looks.
  Field& moves();
  Field& needed();
  // It cannot be animated.
  Field& constant();

  bool can_animate() const;

  std::string_view name;
  FieldType type;
  std::string_view fallback;
  std::string_view help;
  std::string_view unit;
  double min = -kFarPx;
  double max = kFarPx;
  double slider_min = -kFarPx;
  double slider_max = kFarPx;
  std::vector<std::string> choices;
  const Table* table = nullptr;
  std::string_view shorthand;
  bool motion = false;
  bool required = false;
  bool is_constant = false;
};

using Fields = std::vector<Field>;

class Table {
 public:
  // `noun` has its article: "a tentacle". The fields are those of all the `parts`.
  Table(std::string_view noun, std::initializer_list<Fields> parts);

  std::string_view noun() const { return noun_; }
  const Fields& fields() const { return fields_; }
  // Whether any field is required.
  bool needs_keys() const;
  // The number of fields if there is none of that name.
  std::size_t index_of(std::string_view name) const;
  // One for each field; null where it has no default.
  const std::vector<std::shared_ptr<const Value>>& defaults() const { return defaults_; }

 private:
  std::string_view noun_;
  Fields fields_;
  std::vector<std::shared_ptr<const Value>> defaults_;
};

}  // namespace tendril::sim
