// A parsed YAML document, with aliases expanded and every value's place kept for messages.

#pragma once

#include <tendril/error.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

inline constexpr std::size_t kMaxSceneBytes = std::size_t{2} << 20;
inline constexpr std::size_t kMaxNodes = 250'000;

// kIndirect: the file leads to it without spelling it out there, as with `random`.
enum class Origin { kDefault, kFile, kIndirect, kOverride };

struct Node {
  enum class Type { kNull, kScalar, kList, kMap };

  Type type = Type::kNull;
  bool quoted = false;
  std::string text;         // of a scalar
  std::vector<Node> items;  // a list's items, or a map's values
  std::string key;          // under which a map holds this

  Origin origin = Origin::kFile;
  int layer = 0;  // above 0 if a group's `set` laid it over the file; the higher, the later
  std::shared_ptr<const std::string> file;  // or the flag that gave it
  int line = 0;
  int column = 0;
  int key_line = 0;
  int key_column = 0;

  bool is_null() const { return type == Type::kNull; }
  bool is_scalar() const { return type == Type::kScalar; }
  bool is_list() const { return type == Type::kList; }
  bool is_map() const { return type == Type::kMap; }
  Place place() const { return {file ? *file : "", line, column}; }
  Place key_place() const { return {file ? *file : "", key_line, key_column}; }

  // A map's value under any spelling of `name`, or null.
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
};

// A key or a choice as the field tables spell it: "Back-Colour" is "back_color".
std::string keyword(std::string_view text);

// A decimal number, which may be infinite or NaN. Empty if `text` is anything else.
std::optional<double> parse_number(std::string_view text);

// Reads one line of the project's own YAML, such as a key's default: plain or single-quoted
// scalars, in [ ] and { }. It checks nothing, and spares a game the real parser.
Node parse_flow(std::string_view text);

// Reads UTF-8, or UTF-16 with a byte-order mark. Throws InputError.
Node parse_yaml(std::string_view bytes, const std::string& file_name);

}  // namespace tendril::sim
