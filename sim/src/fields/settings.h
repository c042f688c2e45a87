#pragma once

#include <tendril/error.h>
#include <tendril/raster/color.h>
#include <tendril/raster/path.h>

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/src/document/json.h"
#include "sim/src/fields/field.h"
#include "sim/src/fields/track.h"

namespace tendril::sim {

// The checked values of one table's fields, as they stand at one time. Copies are cheap.
class Settings {
 public:
  struct Data {
    const Table* table = nullptr;
    Place place;
    std::string owner;  // for messages: `tentacle "vine"`
    std::vector<std::shared_ptr<const Value>> values;
  };

  explicit Settings(Data data) : data_(std::make_shared<const Data>(std::move(data))) {}

  // The same settings at another time. They start at 0.
  Settings at(double seconds) const;

  // Whether it has a value, if only its default. A group that is off has none.
  bool has(std::string_view name) const;
  // Whether the scene gives it.
  bool given(std::string_view name) const;
  bool animated(std::string_view name) const;
  bool any_animated(std::initializer_list<std::string_view> names) const;

  double number(std::string_view name) const;
  int integer(std::string_view name) const;
  bool flag(std::string_view name) const { return number(name) != 0; }
  Point point(std::string_view name) const;
  Rect rect(std::string_view name) const;
  Color color(std::string_view name) const { return colors(name).front(); }
  std::vector<double> numbers(std::string_view name) const;
  std::vector<Color> colors(std::string_view name) const;
  // Also of a choice, a texture and an id. Empty for an anchor that is a point.
  const std::string& text(std::string_view name) const;
  const Path& path(std::string_view name) const;
  std::optional<Settings> group(std::string_view name) const;
  std::vector<Settings> groups(std::string_view name) const;
  // How far the rate `name` has carried something since time 0.
  double travel(std::string_view name, std::size_t channel = 0) const;

  // Gives a field that has no value a default that depends on the others.
  void assume(std::string_view name, const Json& value);
  // Which of these rivals the scene gives, or nothing. Fails if it gives two, unless one of them
  // comes from --set, which then drops the other.
  std::string_view choose(std::initializer_list<std::string_view> names);

  // Where the value is, or else where these settings are.
  Place place(std::string_view name = {}) const;
  // Throws InputError there, naming the owner.
  [[noreturn]] void fail(std::string_view name, const std::string& cause) const;

  const Table& table() const { return *data_->table; }
  // Null if it has none.
  const Value* find(std::string_view name) const;
  // Every value, as it stands now.
  Json json() const;
  Json json(const Field& field) const;
  // Text that differs between two settings if a field that affects motion does.
  std::string motion_signature(bool all_fields = false) const;

 private:
  const Value& value(std::string_view name) const;
  void replace(std::string_view name, std::shared_ptr<const Value> value);

  std::shared_ptr<const Data> data_;
  double seconds_ = 0;
};

struct Value {
  Place place;
  bool given = false;
  std::vector<Track> tracks;  // their channels, end to end, are the value's numbers
  std::string text;
  Json source;  // as written, for kAny and for whatever is animated
  Path path;
  std::vector<Settings> groups;
  std::vector<std::string> names;  // of the groups, for kNamed

  bool animated() const;
};

}  // namespace tendril::sim
