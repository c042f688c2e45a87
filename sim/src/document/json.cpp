#include "sim/src/document/json.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "sim/src/document/node.h"
#include "sim/src/document/text.h"

namespace tendril::sim {
namespace {

std::string label_for(std::string_view key) { return Json(key).compact() + ": "; }

Json scalar(const Node& node) {
  if (node.quoted) return node.text;
  if (const auto number = parse_number(node.text)) return *number;
  const std::string word = keyword(node.text);
  return word == "true" || word == "false" ? Json(word == "true") : Json(node.text);
}

}  // namespace

// Adding zero turns -0 into 0.
Json::Json(double number)
    : text_(std::isfinite(number) ? fmt::format("{}", number + 0.0) : "null") {}

Json::Json(std::string_view text) : text_("\"") {
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') text_ += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      text_ += fmt::format("\\u{:04x}", static_cast<int>(letter));
    } else {
      text_ += letter;
    }
  }
  text_ += '"';
}

Json::Json(Point point) : text_("[]"), items_{Json(point.x), Json(point.y)} {}

Json::Json(Color color)
    : Json(fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b) +
           (color.a == 255 ? "" : fmt::format("{:02x}", color.a))) {}

Json::Json(const Node& node) {
  if (node.is_null()) return;
  *this = node.is_scalar() ? scalar(node) : node.is_list() ? list() : map();
  for (const Node& item : node.items) {
    node.is_map() ? add(item.key, Json(item)) : push(Json(item));
  }
}

Json Json::bracketed(const char* brackets) {
  Json json;
  json.text_ = brackets;
  return json;
}

Json& Json::push(Json item) {
  items_.push_back(std::move(item));
  return *this;
}

Json& Json::add(std::string_view key, Json value) {
  value.label_ = label_for(key);
  return push(std::move(value));
}

Json& Json::set(std::string_view key, Json value) {
  value.label_ = label_for(key);
  for (Json& item : items_) {
    if (item.label_ != value.label_) continue;
    item = std::move(value);
    return *this;
  }
  return push(std::move(value));
}

std::string Json::compact() const {
  if (items_.empty()) return text_;
  std::string out(1, text_.front());
  for (const Json& item : items_) {
    if (&item != items_.data()) out += ", ";
    out += item.label_;
    out += item.compact();
  }
  return out + text_.back();
}

std::string Json::pretty() const {
  std::string out;
  write_pretty(out, 0);
  return out;
}

void Json::write_pretty(std::string& out, std::size_t indent) const {
  const std::string line = compact();
  if (items_.empty() || indent + label_.size() + line.size() < 100) {
    out += line;
    return;
  }
  out += text_.front();
  for (const Json& item : items_) {
    out += &item == items_.data() ? "\n" : ",\n";
    out.append(indent + 2, ' ') += item.label_;
    item.write_pretty(out, indent + 2);
  }
  out.append("\n").append(indent, ' ') += text_.back();
}

}  // namespace tendril::sim
