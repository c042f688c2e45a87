#pragma once

#include <tendril/error.h>

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "sim/src/fields/field.h"
#include "sim/src/fields/track.h"
#include "support/src/hash.h"

namespace tendril::sim {

struct Value {
  Place place;
  Origin origin = Origin::kDefault;
  int layer = 0;              // as a Node's
  std::vector<Track> tracks;  // their channels, end to end, are the value's numbers
  Numbers offsets;            // of a gradient that is written as stops
  std::string text;
  Node source;  // as written, for kAny, for stops and for whatever is animated
  Path path;
  Groups groups;
  std::vector<std::string> names;  // of the groups, for kNamed

  bool animated() const;
};

// The checked values of one table's fields, as they stand at one time. Copies are cheap. To ask for
// a key that the table lacks, or to get one that has no value, is a std::logic_error.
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
  bool has(const Field& key) const { return find(key) != nullptr; }
  // Likewise, for a key that only some tables have.
  bool offers(const Field& key) const;
  // Whether the scene gives it.
  bool given(const Field& key) const { return has(key) && value(key).origin != Origin::kDefault; }
  bool animated(const Field& key) const { return has(key) && value(key).animated(); }
  bool any_animated(const auto&... keys) const { return (animated(keys) || ...); }

  double get(const Key<double>& key) const { return channel(key, 0); }
  int get(const Key<int>& key) const { return static_cast<int>(whole(key)); }
  std::int64_t get(const Key<std::int64_t>& key) const { return whole(key); }
  bool get(const Key<bool>& key) const { return channel(key, 0) != 0; }
  Point get(const Key<Point>& key) const { return {channel(key, 0), channel(key, 1)}; }
  Rect get(const Key<Rect>& key) const;
  Color get(const Key<Color>& key) const { return colors(key).front(); }
  Numbers get(const Key<Numbers>& key) const { return numbers(key); }
  Colors get(const Key<Colors>& key) const { return colors(key); }
  Gradient get(const Key<Gradient>& key) const { return {colors(key), value(key).offsets}; }
  const std::string& get(const Key<std::string>& key) const { return text(key); }
  const std::string& get(const Key<Word>& key) const { return text(key); }
  const std::string& get(const Key<TextureName>& key) const { return text(key); }
  const std::string& get(const Key<ObjectId>& key) const { return text(key); }
  Anchor get(const Key<Anchor>& key) const;
  const Path& get(const Key<Path>& key) const { return value(key).path; }
  const Node& get(const Key<Node>& key) const { return value(key).source; }
  Group get(const Key<Group>& key) const;
  Groups get(const Key<Groups>& key) const { return groups(key); }
  NamedGroups get(const Key<NamedGroups>& key) const;
  template <const auto& options>
  auto get(const Choice<options>& key) const {
    return options[whole(key)].meaning;
  }
  // How far the rate `key` has carried something since time 0.
  double travel(const Key<double>& key) const;

  // These give a key that has no value a default that depends on the others.
  void assume(const Key<double>& key, double number) { assume_items(key, {{number}}); }
  void assume(const Key<int>& key, int number) { assume_items(key, {{1.0 * number}}); }
  void assume(const Key<Point>& key, Point point) { assume_items(key, {{point.x}, {point.y}}); }
  void assume(const Key<Numbers>& key, double number) { assume_items(key, {{number}}); }
  void assume(const Key<Anchor>& key, Point point) { assume_items(key, {{point.x}, {point.y}}); }
  void assume(const Key<Color>& key, Color color) { assume_colors(key, {color}); }
  void assume(const Key<Colors>& key, const Colors& colors) { assume_colors(key, colors); }
  void assume(const Key<TextureName>& key, const std::string& name) { assume_items(key, {}, name); }
  template <const auto& options>
  void assume(const Choice<options>& key, decltype(options[0].meaning) meaning) {
    for (std::size_t i = 0; i < std::size(options); ++i) {
      if (options[i].meaning == meaning)
        assume_items(key, {{static_cast<double>(i)}}, std::string(options[i].word));
    }
  }

  // Which of these rivals the scene gives, or null. Fails if it gives two, unless one of them was
  // set over the other, which it then drops.
  const Field* choose(std::initializer_list<Field> rivals);
  // Fails if the scene gives any of the `strays`.
  void refuse_beside(const Field& chosen, std::initializer_list<Field> strays) const;

  // Where these settings are.
  const Place& place() const { return data_->place; }
  // Where the value is, if the scene gives it, or else likewise.
  const Place& place(const Field& key) const { return given(key) ? value(key).place : place(); }
  // These throw InputError there, naming the owner.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail(const Field& key, const std::string& cause) const;

  // The rest is for code that goes through a whole table.
  const Table& table() const { return *data_->table; }
  // Null if it has none.
  const Value* find(const Field& field) const { return data_->values[index_of(field)].get(); }
  Numbers numbers(const Field& field) const;
  Colors colors(const Field& field) const;
  // Empty for an anchor that is a point.
  const std::string& text(const Field& field) const { return value(field).text; }
  Groups groups(const Field& field) const;

  // These change this copy alone. The first needs the key to have a value.
  void change(const Field& key, const std::function<void(Value&)>& edit);
  void replace(const Field& key, std::shared_ptr<const Value> value);
  // Each animated track, in groups too, with a name such as "glow.strength" or "at.1".
  using TrackEdit = std::function<void(Track&, const std::string& name, const Place&)>;
  void change_animations(const TrackEdit& edit, const std::string& prefix = {});

  enum class Scope { kMotion, kAll };
  // Of the values at all times, however they are spelt.
  std::uint64_t hash(Scope scope) const;

 private:
  std::size_t index_of(const Field& key) const;
  const Value& value(const Field& key) const;
  double channel(const Field& key, std::size_t index) const;
  std::int64_t whole(const Field& key) const;
  void assume_items(const Field& key, const std::vector<Numbers>& items, std::string text = {});
  void assume_colors(const Field& key, const Colors& colors);

  std::shared_ptr<const Data> data_;
  double seconds_ = 0;
};

// A message's cause, led by whom it is about.
std::string about(const std::string& owner, const std::string& cause);

}  // namespace tendril::sim
