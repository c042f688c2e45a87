// JSON to be written. Every kind of object builds some, so this is far lighter than a library's.

#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/geometry.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

struct Node;

class Json {
 public:
  Json() = default;  // null
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(double number);
  Json(int number) : Json(static_cast<double>(number)) {}
  Json(std::int64_t number) : text_(std::to_string(number)) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(Point point);
  Json(Color color);
  // Unquoted scalars become numbers and booleans where they can.
  explicit Json(const Node& node);

  static Json map() { return bracketed("{}"); }
  static Json list() { return bracketed("[]"); }
  template <typename Range>
  static Json list(const Range& values) {
    Json all = list();
    for (const auto& value : values) all.push(value);
    return all;
  }

  Json& push(Json item);
  // Adds to a map without looking for the key.
  Json& add(std::string_view key, Json value);
  // Adds to a map, or replaces.
  Json& set(std::string_view key, Json value);

  // On one line.
  std::string compact() const;
  // Indented, except for what fits on a line.
  std::string pretty() const;

 private:
  static Json bracketed(const char* brackets);
  void write_pretty(std::string& out, std::size_t indent) const;

  std::string text_ = "null";  // a scalar as written, or a pair of brackets
  std::string label_;          // `"key": `, in a map
  std::vector<Json> items_;
};

}  // namespace tendril::sim
