// A value as a scene's author writes it, before any table has judged it.

#pragma once

#include <tendril/raster/geometry.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace tendril::sim {

struct Node;

// A *part* is a dotted path into it, such as "2" or "sine.0". The empty one is the whole.
struct Literal {
  using List = std::vector<Literal>;
  using Map = std::vector<std::pair<std::string, Literal>>;

  static Literal of(Point point) { return {List{{point.x}, {point.y}}}; }
  // Unquoted scalars become numbers and booleans where they can.
  static Literal of(const Node& node);

  template <typename T>
  const T* get_if() const {
    return std::get_if<T>(&content);
  }
  std::optional<Point> point() const;
  // Of a list or a map; otherwise 0.
  std::size_t size() const;
  // Roughly, as text.
  std::size_t bytes() const;

  // Null if there is no such part.
  const Literal* find(std::string_view part) const;
  Literal* find(std::string_view part) {
    return const_cast<Literal*>(std::as_const(*this).find(part));
  }
  // The smallest parts that must be replaced to give `other`.
  std::vector<std::string> differences(const Literal& other) const;

  bool operator==(const Literal& other) const;

  std::variant<std::monostate, bool, double, std::string, List, Map> content;
};

// Both as --set takes a value. Reading throws InputError.
std::string text_of(const Literal& value);
Literal read_literal(const std::string& text);

// For nlohmann-json, which finds these two by their names.
template <typename Json>
void to_json(Json& json, const Literal& value) {
  if (const auto* flag = value.get_if<bool>()) json = *flag;
  if (const auto* text = value.get_if<std::string>()) json = *text;
  if (const auto* list = value.get_if<Literal::List>()) json = *list;
  if (const auto* number = value.get_if<double>()) {
    const bool is_whole = *number == std::floor(*number) && std::abs(*number) < 1e16;
    json = is_whole ? Json(static_cast<std::int64_t>(*number)) : Json(*number);
  }
  if (const auto* map = value.get_if<Literal::Map>()) {
    json = typename Json::object_t(map->begin(), map->end());
  }
}

template <typename Json>
void from_json(const Json& json, Literal& value) {
  if (json.is_boolean()) value.content = json.template get<bool>();
  if (json.is_number()) value.content = json.template get<double>();
  if (json.is_string()) value.content = json.template get<std::string>();
  if (json.is_array()) value.content = json.template get<Literal::List>();
  if (!json.is_object()) return;
  auto& map = value.content.emplace<Literal::Map>();
  for (const auto& entry : json.items()) {
    from_json(entry.value(), map.emplace_back(entry.key(), Literal{}).second);
  }
}

}  // namespace tendril::sim
