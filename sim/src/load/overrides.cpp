#include "sim/src/load/overrides.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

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

std::vector<std::string> split_path(const std::string& path) {
  std::vector<std::string> parts(1);
  for (const char letter : path) {
    if (letter == '.' || letter == '[') {
      parts.emplace_back();
    } else if (letter != ']') {
      parts.back() += letter;
    }
  }
  return parts;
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
  return parent.items.emplace_back(
      Node{.key = key, .origin = Origin::kOverride, .file = value.file});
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

void apply_override(Node& root, const std::vector<ObjectDraft>& objects,
                    const std::string& setting) {
  const std::size_t equals = setting.find('=');
  const std::string source = "--set " + setting.substr(0, equals);
  const std::vector<std::string> path = split_path(setting.substr(0, equals));
  if (equals == std::string::npos || path.size() < 2 || path.size() > raster::kMaxFileNesting ||
      std::find(path.begin(), path.end(), "") != path.end()) {
    throw InputError({source}, "write ID.KEY=VALUE or scene.KEY=VALUE, as in vine.width=30");
  }

  Node* node = &root;
  if (path[0] != "scene") {
    const auto found = std::ranges::find(objects, path[0], &ObjectDraft::id);
    if (found == objects.end()) {
      std::vector<std::string> known;
      known.reserve(objects.size() + 1);
      for (const ObjectDraft& object : objects) known.push_back(object.id);
      known.emplace_back("scene");
      throw InputError(
          {source}, "no object has the id " + in_quotes(path[0]) + suggest(path[0], known, "ids"));
    }
    node = found->keys;
  }

  Node value = read_flag_value(setting.substr(equals + 1), source);
  for (std::size_t i = 1; i + 1 < path.size(); ++i) node = &child_of(*node, path[i], value);
  Node& target = child_of(*node, path.back(), value);
  if (value.is_null() && node->is_map()) {
    // An empty value removes the key. One that was never there is left for the table to judge.
    if (!target.is_null()) node->items.erase(node->items.begin() + (&target - node->items.data()));
    return;
  }
  value.key = target.key;
  target = std::move(value);
}

}  // namespace tendril::sim
