// A table lists the keys of one kind of thing. It drives the parser, its messages, --set, the JSON
// Schema, the sliders in the browser and the reference page. Its keys are the members of a
// constant, and are also the handles by which values are read, so a typo does not compile:
//
//   constexpr struct RimKeys {
//     static constexpr std::string_view kNoun = "a rim";
//     Key<Color> color = Field("color", "orange", "Of the light.");
//   } kRim;
//
//   const Color color = settings.get(kRim.color);

#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/path.h>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "sim/src/document/node.h"
#include "sim/src/geometry/gradient.h"
#include "sim/src/geometry/polyline.h"

namespace tendril::sim {

class Settings;
class Table;
struct Value;

using Numbers = std::vector<double>;  // one or more
using Colors = std::vector<Color>;    // likewise
// A map with a table of its own; `true` takes its defaults and `false` leaves it out.
using Group = std::optional<Settings>;
using Groups = std::vector<Settings>;
// Under names that the scene chooses.
using NamedGroups = std::vector<std::pair<std::string, Settings>>;

// These three are read as text.
struct Word;         // one of a list that is known only at run time; see `Choice`
struct TextureName;  // from `textures`, or of a built-in texture or a file
struct ObjectId;

// An object or, without an id, a point. If its field holds a table it may be such a map instead.
struct Anchor {
  std::string id;
  Point at;
};

enum class FieldType {
  kNumber,
  kInteger,
  kBoolean,
  kChoice,
  kColor,
  kPoint,
  kRect,
  kNumbers,
  kColors,
  kGradient,  // colours, or a map of them by their offsets
  kPath,
  kText,
  kTexture,
  kId,
  kAnchor,
  kGroup,
  kGroups,
  kNamed,
  kAny,  // a Node, left to whoever reads the table
};

template <typename T>
constexpr FieldType field_type_of() {
  using enum FieldType;
  using std::is_same_v;
  if constexpr (is_same_v<T, double>) return kNumber;
  if constexpr (is_same_v<T, int> || is_same_v<T, std::int64_t>) return kInteger;
  if constexpr (is_same_v<T, bool>) return kBoolean;
  if constexpr (is_same_v<T, Word>) return kChoice;
  if constexpr (is_same_v<T, Color>) return kColor;
  if constexpr (is_same_v<T, Point>) return kPoint;
  if constexpr (is_same_v<T, Rect>) return kRect;
  if constexpr (is_same_v<T, Numbers>) return kNumbers;
  if constexpr (is_same_v<T, Colors>) return kColors;
  if constexpr (is_same_v<T, Gradient>) return kGradient;
  if constexpr (is_same_v<T, Path>) return kPath;
  if constexpr (is_same_v<T, std::string>) return kText;
  if constexpr (is_same_v<T, TextureName>) return kTexture;
  if constexpr (is_same_v<T, ObjectId>) return kId;
  if constexpr (is_same_v<T, Anchor>) return kAnchor;
  if constexpr (is_same_v<T, Group>) return kGroup;
  if constexpr (is_same_v<T, Groups>) return kGroups;
  if constexpr (is_same_v<T, NamedGroups>) return kNamed;
  if constexpr (is_same_v<T, Node>) return kAny;
}

template <const auto& keys>
const Table& table_of();

class Field {
  template <typename T>
  constexpr Field with(T Field::* member, std::type_identity_t<T> value) const {
    Field changed = *this;
    changed.*member = value;
    return changed;
  }

 public:
  // `fallback_yaml` is the default; empty if there is none.
  constexpr Field(std::string_view key, std::string_view fallback_yaml, std::string_view help_line)
      : name(key), fallback(fallback_yaml), help(help_line) {}

  // The unit, and the range outside which a value is refused.
  constexpr Field in(std::string_view unit_name, double low = -kFarPx, double high = kFarPx) const {
    return with(&Field::unit, unit_name)
        .with(&Field::min, low)
        .with(&Field::max, high)
        .usually(low, high);
  }
  // A narrower range that suits a slider.
  constexpr Field usually(double low, double high) const {
    return with(&Field::slider_min, low).with(&Field::slider_max, high);
  }
  constexpr Field one_of(std::vector<std::string> (*words)()) const {
    return with(&Field::choices, words);
  }
  template <const auto& keys>
  constexpr Field holding() const {
    return with(&Field::table, &table_of<keys>);
  }
  // The group may also be written as just the value of its `chief` key.
  template <const auto& keys>
  constexpr Field holding(const Field& chief) const {
    return holding<keys>().with(&Field::shorthand, chief.name);
  }
  // A change of it changes what happens, not only how that looks.
  constexpr Field affects_motion() const { return with(&Field::motion, true); }
  constexpr Field needed() const { return with(&Field::required, true); }
  // It cannot be animated.
  constexpr Field constant() const { return with(&Field::is_constant, true); }
  // Its text names a file, relative to the one that it is written in: always, or if it has one of
  // these endings, which spaces part.
  constexpr Field naming_file(std::string_view endings = {}) const {
    return with(&Field::names_file, true).with(&Field::file_endings, endings);
  }
  // These two adapt a key that several tables share.
  constexpr Field by_default(std::string_view yaml) const { return with(&Field::fallback, yaml); }
  constexpr Field explained(std::string_view line) const { return with(&Field::help, line); }

  bool can_animate() const;

  std::string_view name;
  FieldType type = FieldType::kAny;
  std::string_view fallback;
  std::string_view help;
  std::string_view unit;
  double min = -kFarPx;
  double max = kFarPx;
  double slider_min = -kFarPx;
  double slider_max = kFarPx;
  std::vector<std::string> (*choices)() = nullptr;
  const Table& (*table)() = nullptr;
  std::string_view shorthand;
  std::string_view file_endings;
  bool motion = false;
  bool required = false;
  bool is_constant = false;
  bool names_file = false;
};

using Fields = std::vector<Field>;

// A field whose value is a T. It serves for any table that has a field of its name and type.
template <typename T>
struct Key : Field {
  // Only from a plain field: one key never stands in for a key of another type.
  template <std::same_as<Field> Plain>
  constexpr Key(const Plain& field) : Field(field) {
    type = field_type_of<T>();
  }
};

template <typename T>
struct Option {
  std::string_view word;
  T meaning;
};

// A field that is written as a word of `options`, and read as what that word means.
template <const auto& options>
struct Choice : Field {
  constexpr Choice(const Field& field) : Field(Key<Word>(field.one_of(words))) {}

  static std::vector<std::string> words() {
    std::vector<std::string> all;
    for (const auto& option : options) all.emplace_back(option.word);
    return all;
  }
};

// In order: the members of a struct that has only keys, or a lone key.
template <typename Keys>
Fields fields_of(const Keys& keys) {
  const auto all = std::bit_cast<std::array<Field, sizeof(Keys) / sizeof(Field)>>(keys);
  return {all.begin(), all.end()};
}
inline Fields fields_of(const Fields& fields) { return fields; }

class Table {
 public:
  // `noun` has its article: "a tentacle". The fields are those of all the `parts`.
  template <typename... Parts>
  explicit Table(std::string_view noun, const Parts&... parts) : noun_(noun) {
    (add(fields_of(parts)), ...);
  }

  std::string_view noun() const { return noun_; }
  const Fields& fields() const { return fields_; }
  // Whether any field is required.
  bool needs_keys() const;
  // The number of fields if there is none of that name.
  std::size_t index_of(std::string_view name) const;
  // One for each field; null where it has no default.
  const std::vector<std::shared_ptr<const Value>>& defaults() const { return defaults_; }

 private:
  void add(const Fields& fields);

  std::string_view noun_;
  Fields fields_;
  std::vector<std::shared_ptr<const Value>> defaults_;
};

template <const auto& keys>
const Table& table_of() {
  static const Table table(keys.kNoun, keys);
  return table;
}

}  // namespace tendril::sim
