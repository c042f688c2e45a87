#include "sim/src/assets/svg/styles.h"

#include <tendril/error.h>

#include <algorithm>
#include <span>
#include <utility>

#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::string_view kSpace = " \t\n\r";
constexpr std::size_t kMaxWork = 200'000'000;  // in letters compared or copied, roughly
constexpr std::size_t kWorkPerAttribute = 100;

struct Rule {
  std::vector<std::string_view> selectors;  // the outermost first
  std::string_view declarations;
  std::ptrdiff_t specificity = 0;
};

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.size(), text.find_first_of(separators, start));
    if (end > start) words.push_back(text.substr(start, end - start));
  }
  return words;
}

std::string without_comments(std::string_view text) {
  std::string kept;
  for (std::size_t open = text.find("/*"); open != std::string_view::npos; open = text.find("/*")) {
    kept += text.substr(0, open);
    const std::size_t close = text.find("*/", open + 2);
    text = close == std::string_view::npos ? "" : text.substr(close + 2);
  }
  return kept += text;
}

void gather_sheets(const XmlElement& element, std::string& sheet) {
  if (element.name == "style") sheet += without_comments(element.text);
  for (const XmlElement& child : element.children) gather_sheets(child, sheet);
}

// The weakest first. What is inside an @-rule is left out.
std::vector<Rule> rules_of(std::string_view sheet) {
  std::vector<Rule> rules;
  for (std::size_t open = sheet.find('{'); open != std::string_view::npos; open = sheet.find('{')) {
    std::size_t close = open + 1;
    for (int depth = 1; close < sheet.size(); ++close) {
      depth += static_cast<int>(sheet[close] == '{') - static_cast<int>(sheet[close] == '}');
      if (depth == 0) break;
    }
    std::string_view head = sheet.substr(0, open);
    head = trimmed(head.substr(head.rfind(';') + 1));
    for (const std::string_view selector : words_of(head.starts_with('@') ? "" : head, ",")) {
      Rule rule{words_of(selector, " \t\n\r>"), sheet.substr(open + 1, close - open - 1)};
      rule.specificity = 10'000 * std::ranges::count(selector, '#') +
                         100 * std::ranges::count(selector, '.') + std::ssize(rule.selectors);
      if (!rule.selectors.empty()) rules.push_back(std::move(rule));
    }
    sheet.remove_prefix(std::min(sheet.size(), close + 1));
  }
  sort_by(rules, [](const Rule& rule) { return rule.specificity; });
  return rules;
}

class Stylist {
 public:
  explicit Stylist(std::vector<Rule> rules) : rules_(std::move(rules)) {}

  void style(XmlElement& element) {
    for (const Rule& rule : rules_) {
      if (applies(rule, element)) declare(rule.declarations, element);
    }
    if (const auto own = element.attributes.extract("style"))
      declare(without_comments(own.mapped()), element);
    ancestors_.push_back(&element);
    for (XmlElement& child : element.children) style(child);
    ancestors_.pop_back();
  }

 private:
  void spend(std::size_t work) {
    work_ += work + 1;
    if (work_ > kMaxWork) throw InputError("its style sheet has too many rules; simplify it");
  }

  bool matches(std::string_view selector, const XmlElement& element) {
    while (!selector.empty()) {
      const std::string_view part = selector.substr(0, selector.find_first_of(".#", 1));
      selector.remove_prefix(part.size());
      spend(part.size());
      if (part.front() != '.' && part.front() != '#') {
        if (part != "*" && part != element.name) return false;
        continue;
      }
      const auto names = element.attributes.find(part.front() == '.' ? "class" : "id");
      if (names == element.attributes.end()) return false;
      spend(names->second.size());
      if (std::ranges::count(words_of(names->second, kSpace), part.substr(1)) == 0) return false;
    }
    return true;
  }

  bool applies(const Rule& rule, const XmlElement& element) {
    std::size_t left = rule.selectors.size() - 1;
    if (!matches(rule.selectors[left], element)) return false;
    for (auto up = ancestors_.rbegin(); left > 0 && up != ancestors_.rend(); ++up) {
      if (matches(rule.selectors[left - 1], **up)) --left;
    }
    return left == 0;
  }

  void declare(std::string_view declarations, XmlElement& element) {
    spend(4 * declarations.size());
    for (const std::string_view declaration : words_of(declarations, ";")) {
      const std::size_t colon = declaration.find(':');
      if (colon == std::string_view::npos) continue;
      spend(kWorkPerAttribute);
      const std::string_view value = declaration.substr(colon + 1);
      element.attributes[lower_case(trimmed(declaration.substr(0, colon)))] =
          trimmed(value.substr(0, value.find('!')));
    }
  }

  std::vector<Rule> rules_;
  std::vector<const XmlElement*> ancestors_;
  std::size_t work_ = 0;
};

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

void apply_styles(XmlElement& root) {
  std::string sheet;
  gather_sheets(root, sheet);
  Stylist(rules_of(sheet)).style(root);
}

}  // namespace tendril::sim
