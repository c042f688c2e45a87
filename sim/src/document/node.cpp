#include "sim/src/document/node.h"

#include <algorithm>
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

}  // namespace tendril::sim
