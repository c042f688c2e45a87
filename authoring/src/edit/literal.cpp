#include "authoring/src/edit/literal.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/src/inspect/json.h"
#include "sim/src/load/overrides.h"

namespace tendril::sim {
namespace {

// Its items, by the names that a part gives them.
std::vector<std::pair<std::string, const Literal*>> items_of(const Literal& value) {
  std::vector<std::pair<std::string, const Literal*>> items;
  if (const auto* list = value.get_if<Literal::List>()) {
    for (const Literal& item : *list) items.emplace_back(std::to_string(items.size()), &item);
  } else if (const auto* map = value.get_if<Literal::Map>()) {
    for (const auto& [key, item] : *map) items.emplace_back(key, &item);
  }
  return items;
}

}  // namespace

Literal Literal::of(const Node& node) {
  if (node.is_null()) return {};
  if (node.is_scalar()) {
    if (node.quoted) return {node.text};
    if (const auto number = parse_number(node.text); number && std::isfinite(*number))
      return {*number};
    const std::string word = keyword(node.text);
    return word == "true" || word == "false" ? Literal{word == "true"} : Literal{node.text};
  }
  List list;
  Map map;
  for (const Node& item : node.items) {
    if (node.is_list()) list.push_back(of(item));
    if (node.is_map()) map.emplace_back(item.key, of(item));
  }
  return node.is_list() ? Literal{std::move(list)} : Literal{std::move(map)};
}

std::optional<Point> Literal::point() const {
  const auto* list = get_if<List>();
  if (list == nullptr || list->size() != 2) return std::nullopt;
  const auto* x = list->front().get_if<double>();
  const auto* y = list->back().get_if<double>();
  return x != nullptr && y != nullptr ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::size_t Literal::size() const {
  if (const auto* list = get_if<List>()) return list->size();
  return get_if<Map>() != nullptr ? get_if<Map>()->size() : 0;
}

std::size_t Literal::bytes() const {
  std::size_t sum = get_if<std::string>() != nullptr ? get_if<std::string>()->size() : 2;
  for (const auto& [name, item] : items_of(*this)) sum += name.size() + item->bytes();
  return sum;
}

const Literal* Literal::find(std::string_view part) const {
  if (part.empty()) return this;
  const std::string_view first = part.substr(0, part.find('.'));
  for (const auto& [name, item] : items_of(*this)) {
    if (name == first) return item->find(part.substr(std::min(first.size() + 1, part.size())));
  }
  return nullptr;
}

std::vector<std::string> Literal::differences(const Literal& other) const {
  if (*this == other) return {};
  const auto own = items_of(*this);
  const auto its = items_of(other);
  const auto have_one_name = [](const auto& a, const auto& b) {
    return a.first == b.first && !a.first.empty() &&
           a.first.find_first_of(".=[]") == std::string::npos;
  };
  if (own.empty() || content.index() != other.content.index() ||
      !std::ranges::equal(own, its, have_one_name)) {
    return {""};
  }
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < own.size(); ++i) {
    for (const std::string& inner : own[i].second->differences(*its[i].second)) {
      parts.push_back(inner.empty() ? own[i].first : own[i].first + "." + inner);
    }
  }
  return parts;
}

bool Literal::operator==(const Literal& other) const { return content == other.content; }

std::string text_of(const Literal& value) {
  return Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
}

Literal read_literal(const std::string& text) {
  return Literal::of(read_flag_value(text, "the value"));
}

}  // namespace tendril::sim
