#include "sim/src/document/node.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "support/src/text.h"

namespace tendril::sim {
namespace {

// Takes one value from the front of `rest`.
Node take_flow(std::string_view& rest) {
  const auto skip = [&](std::string_view letters) {
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(letters)));
  };
  skip(" \n");
  if (rest.starts_with('[') || rest.starts_with('{')) {
    Node all{.type = rest.starts_with('[') ? Node::Type::kList : Node::Type::kMap};
    rest.remove_prefix(1);
    for (skip(" \n"); rest.front() != ']' && rest.front() != '}'; skip(", \n")) {
      const std::string key = all.is_map() ? take_flow(rest).text : "";
      skip(":");
      all.items.emplace_back(take_flow(rest)).key = key;
    }
    rest.remove_prefix(1);
    return all;
  }
  Node scalar{.type = Node::Type::kScalar, .quoted = rest.starts_with('\'')};
  const std::size_t quotes = scalar.quoted ? 1 : 0;
  scalar.text = rest.substr(quotes, rest.find_first_of(scalar.quoted ? "'" : ",:]}", 1) - quotes);
  rest.remove_prefix(scalar.text.size() + 2 * quotes);
  return scalar;
}

}  // namespace

Node parse_flow(std::string_view text) { return take_flow(text); }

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
