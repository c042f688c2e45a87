#include "sim/src/load/overrides.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>

#include "raster/src/limits.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// Messages about such a value name the flag, not a line.
void mark_as_override(Node& node) {
  node.origin = Origin::kOverride;
  node.line = node.column = node.key_line = node.key_column = 0;
  for (Node& item : node.items) mark_as_override(item);
}

constexpr int kMostInASet = 2'000;

void mark_layer(Node& node, int layer) {
  node.layer = layer;
  for (Node& item : node.items) mark_layer(item, layer);
}

// On a command line a # is a colour, never a comment.
std::string with_colors_quoted(const std::string& value) {
  if (value.find_first_of("\"'") != std::string::npos) return value;
  std::string quoted;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (value[i] != '#') {
      quoted += value[i];
      continue;
    }
    const std::size_t end = std::min(value.size(), value.find_first_of(" ,]}", i));
    quoted += '"' + value.substr(i, end - i) + '"';
    i = end - 1;
  }
  return quoted;
}

// Without a value. Empty unless `path` is ID.KEY, or goes further.
std::optional<Override> aimed_at(const std::string& path, const Place& place) {
  std::vector<std::string> parts(1);
  for (const char letter : path) {
    if (letter == '.' || letter == '[') {
      parts.emplace_back();
    } else if (letter != ']') {
      parts.back() += letter;
    }
  }
  if (parts.size() < 2 || parts.size() > raster::kMaxFileNesting ||
      std::ranges::count(parts, "") > 0) {
    return std::nullopt;
  }
  return Override{parts.front(), {parts.begin() + 1, parts.end()}, {}, place};
}

// What `parent` holds under `key`, made if need be.
Node& child_of(Node& parent, const std::string& key, const Node& value) {
  std::size_t index = 0;
  const char* end = key.data() + key.size();
  const auto [stop, error] = std::from_chars(key.data(), end, index);
  if (parent.is_list()) {
    if (error == std::errc() && stop == end && index < parent.items.size())
      return parent.items[index];
    throw InputError(value.place(), fmt::format("{} is not an index into this list of {}; they "
                                                "count from 0",
                                                in_quotes(key), parent.items.size()));
  }
  if (parent.is_scalar()) {
    // `glow: true` or `glow: red` becomes a map that keeps the old value without a key.
    Node shorthand = parent;
    shorthand.key.clear();
    parent.items.push_back(std::move(shorthand));
  }
  parent.type = Node::Type::kMap;
  if (Node* found = parent.find(key)) return *found;
  Node& added = parent.items.emplace_back(value);
  added.type = Node::Type::kNull;
  added.items.clear();
  added.key = key;
  return added;
}

}  // namespace

Node read_flag_value(const std::string& value, const std::string& source) {
  Node node{.type = Node::Type::kScalar,
            .text = value,
            .file = std::make_shared<const std::string>(source)};
  if (without_stray_bytes(value) != value) throw InputError({source}, "the value is not UTF-8");
  if (value.empty() || value == "null") node.type = Node::Type::kNull;
  if (value.find_first_of("[{\"'") == 0) node = parse_yaml(with_colors_quoted(value), source);
  mark_as_override(node);
  return node;
}

Override read_flag(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  const std::string source = "--set " + setting.substr(0, equals);
  std::optional<Override> flag = aimed_at(setting.substr(0, equals), {source});
  if (equals == std::string::npos || !flag)
    throw InputError({source}, "write ID.KEY=VALUE or scene.KEY=VALUE, as in vine.width=30");
  flag->value = read_flag_value(setting.substr(equals + 1), source);
  return std::move(*flag);
}

std::vector<Override> read_set(const Node& set, int depth) {
  constexpr const char* kForm = R"("set" is a map of ID.KEY: VALUE, as in { head.color: teal })";
  if (!set.is_map() && !set.is_null()) throw InputError(set.place(), kForm);
  std::vector<Override> all;
  const auto add = [&](const std::string& path, const Node& value, bool wild) {
    std::optional<Override> change = aimed_at(path, value.key_place());
    if (!change) throw InputError(value.key_place(), kForm);
    if (change->is_wild() != wild) return;
    if (all.size() == kMostInASet)
      throw InputError(value.key_place(), R"("set" is past the limit of 2,000 changes)");
    change->value = value;
    all.push_back(std::move(*change));
    mark_layer(all.back().value,
               (raster::kMaxFileNesting - depth) * kMostInASet + static_cast<int>(all.size()));
  };
  for (const bool wild : {true, false}) {
    for (const Node& entry : set.items) {
      if (!entry.is_map() || entry.key.find('.') != std::string::npos) {
        add(entry.key, entry, wild);
        continue;
      }
      for (const Node& inner : entry.items) add(entry.key + "." + inner.key, inner, wild);
    }
  }
  return all;
}

void Override::apply(Node& object) const {
  Node* node = &object;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) node = &child_of(*node, keys[i], value);
  Node& old = child_of(*node, keys.back(), value);
  if (value.is_null() && node->is_map()) {
    // An empty value removes the key. One that was never there is left for the table to judge.
    if (!old.is_null() || is_wild())
      node->items.erase(node->items.begin() + (&old - node->items.data()));
    return;
  }
  std::string key = std::move(old.key);
  old = value;
  old.key = std::move(key);
}

}  // namespace tendril::sim
