#include "sim/src/document/node.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "support/src/text.h"

namespace tendril::sim {

const Node* Node::find(std::string_view name) const {
  if (!is_map()) return nullptr;
  for (const Node& item : items) {
    if (item.key == name) return &item;
  }
  const std::string wanted = keyword(name);
  for (const Node& item : items) {
    if (keyword(item.key) == wanted) return &item;
  }
  return nullptr;
}

Node* Node::find(std::string_view name) {
  return const_cast<Node*>(std::as_const(*this).find(name));
}

std::string keyword(std::string_view text) {
  std::string word = lower_case(text);
  std::ranges::replace(word, '-', '_');
  if (const auto at = word.find("colour"); at != std::string::npos) word.erase(at + 4, 1);
  if (word == "center") word = "centre";
  return word;
}

std::optional<double> parse_number(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size()) return number;
  const std::string word = keyword(text);
  if (error == std::errc::result_out_of_range || word.ends_with(".inf") || word == ".nan") {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::nullopt;
}

}  // namespace tendril::sim
