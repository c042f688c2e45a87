#include "sim/src/assets/svg/styles.h"

#include <tendril/error.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim::svg {
namespace {

constexpr std::string_view kSpace = " \t\n\r";
constexpr std::string_view kMarks = ".#[:";           // that start the parts of a selector
constexpr std::size_t kMaxStylingWork = 200'000'000;  // in letters compared or copied, roughly
constexpr std::size_t kWorkPerAttribute = 100;
constexpr std::size_t kMostSteps = 64;  // of a selector

struct Rule {
  std::vector<std::string_view> selectors;  // the outermost first; all are parts of one text
  std::string_view declarations;
  std::ptrdiff_t specificity = 0;
};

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

// What lies between a selector's joints, which are not inside brackets.
std::vector<std::string_view> steps_of(std::string_view selector) {
  std::vector<std::string_view> steps;
  int depth = 0;
  for (std::size_t start = 0, end = 0; end <= selector.size(); ++end) {
    const char letter = end < selector.size() ? selector[end] : ' ';
    depth += static_cast<int>(letter == '(' || letter == '[') -
             static_cast<int>(letter == ')' || letter == ']');
    if (depth > 0 || std::string_view(" \t\n\r>+~").find(letter) == std::string_view::npos)
      continue;
    if (end > start) steps.push_back(selector.substr(start, end - start));
    start = end + 1;
  }
  return steps;
}

// Whether `place`, from 1, is one of those that a formula such as 2n+1 gives.
bool is_nth(std::string formula, long place) {
  std::erase_if(formula, [](char letter) { return kSpace.find(letter) != std::string_view::npos; });
  if (formula == "odd" || formula == "even") return (place % 2 == 1) == (formula == "odd");
  const auto number = [](const std::string& text) {
    return std::clamp(std::strtol(text.c_str(), nullptr, 10), -999'999'999L, 999'999'999L);
  };
  const std::size_t n = formula.find('n');
  if (n == std::string::npos) return place == number(formula);
  const std::string factor = formula.substr(0, n);
  const long step = factor.empty() || factor == "+" ? 1 : factor == "-" ? -1 : number(factor);
  const long past = place - number(formula.substr(n + 1));
  return step == 0 ? past == 0 : past % step == 0 && past / step >= 0;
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
      Rule rule{steps_of(selector), sheet.substr(open + 1, close - open - 1)};
      for (const char letter : selector)
        rule.specificity += letter == '#' ? 10'000 : kMarks.find(letter) < kMarks.size() ? 100 : 0;
      for (const std::string_view step : rule.selectors)
        rule.specificity += step.find_first_of(".#[:*") != 0 ? 1 : 0;
      if (!rule.selectors.empty() && rule.selectors.size() <= kMostSteps)
        rules.push_back(std::move(rule));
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
    std::vector<std::string_view> blocks;
    for (const Rule& rule : rules_) {
      if (applies(rule.selectors, element, ancestors_.size())) blocks.push_back(rule.declarations);
    }
    const auto attribute = element.attributes.extract("style");
    const std::string own = attribute ? without_comments(attribute.mapped()) : "";
    blocks.push_back(own);
    for (const bool important : {false, true}) {
      for (const std::string_view block : blocks) declare(block, important, element);
    }
    ancestors_.push_back(&element);
    for (auto& [name, value] : element.attributes) fill_in_variables(value);
    for (XmlElement& child : element.children) style(child);
    ancestors_.pop_back();
  }

 private:
  void spend(std::size_t work) {
    work_ += work + 1;
    if (work_ > kMaxStylingWork)
      throw InputError("its style sheet has too many rules; simplify it");
  }

  static bool has_attribute(std::string_view test, const XmlElement& element) {
    const std::size_t equals = std::min(test.find('='), test.size());
    const auto found = element.attributes.find(test.substr(0, equals));
    if (found == element.attributes.end()) return false;
    const std::vector<std::string_view> wanted = words_of(test.substr(equals), "=\"'");
    return equals == test.size() || found->second == (wanted.empty() ? "" : wanted.front());
  }

  // `depth` counts the element's ancestors, here and below.
  std::span<const XmlElement> siblings_of(const XmlElement& element, std::size_t depth) const {
    return depth == 0 ? std::span(&element, 1)
                      : std::span<const XmlElement>(ancestors_[depth - 1]->children);
  }

  bool is_in_class(std::string_view part, const XmlElement& element, std::size_t depth) {
    const std::size_t open = std::min(part.find('('), part.size());
    const std::string_view name = part.substr(0, open);
    const std::string_view inside =
        part.substr(std::min(open + 1, part.size()), closing_bracket(part, open) - open - 1);
    if (name == ":root") return depth == 0;
    if (name == ":not")
      return inside.find(":not") == std::string_view::npos && !matches(inside, element, depth);
    const bool by_type = name.ends_with("-of-type");
    if (!by_type && !name.ends_with("-child")) return false;
    const std::span<const XmlElement> all = siblings_of(element, depth);
    const auto count = [&](std::span<const XmlElement> some) {
      if (by_type) spend(some.size());
      return by_type ? std::ranges::count(some, element.name, &XmlElement::name) : std::ssize(some);
    };
    const long from_first = count(all.first(&element - all.data())) + 1;
    const long from_last = count(all.subspan(&element - all.data()));
    if (name.starts_with(":only")) return from_first == 1 && from_last == 1;
    const long place = name.find("last") == std::string_view::npos ? from_first : from_last;
    return name.starts_with(":nth") ? is_nth(lower_case(inside), place) : place == 1;
  }

  bool matches(std::string_view selector, const XmlElement& element, std::size_t depth) {
    while (!selector.empty()) {
      std::size_t end = selector.starts_with('[')
                            ? std::min(selector.find(']'), selector.size()) + 1
                            : selector.find_first_of(".#[:(", 1);
      if (end < selector.size() && selector[end] == '(') end = closing_bracket(selector, end) + 1;
      const std::string_view part = selector.substr(0, end);
      selector.remove_prefix(part.size());
      spend(part.size());
      if (part.front() == '[') {
        if (!has_attribute(part.substr(1, part.size() - 2), element)) return false;
      } else if (part.front() == '.' || part.front() == '#') {
        const auto names = element.attributes.find(part.front() == '.' ? "class" : "id");
        if (names == element.attributes.end()) return false;
        spend(names->second.size());
        if (std::ranges::count(words_of(names->second, kSpace), part.substr(1)) == 0) return false;
      } else if (part.front() == ':' ? !is_in_class(part, element, depth)
                                     : part != "*" && part != element.name) {
        return false;
      }
    }
    return true;
  }

  bool applies(std::span<const std::string_view> steps, const XmlElement& element,
               std::size_t depth) {
    if (!matches(steps.back(), element, depth)) return false;
    if (steps.size() == 1) return true;
    const std::string_view joint(steps.end()[-2].end(), steps.back().begin());
    if (const std::size_t mark = joint.find_first_of("+~"); mark != std::string_view::npos) {
      for (const XmlElement* earlier = &element; earlier != siblings_of(element, depth).data();) {
        if (applies(steps.first(steps.size() - 1), *--earlier, depth)) return true;
        if (joint[mark] == '+') break;
      }
      return false;
    }
    while (depth-- > 0) {
      if (applies(steps.first(steps.size() - 1), *ancestors_[depth], depth)) return true;
      if (joint.find('>') != std::string_view::npos) break;
    }
    return false;
  }

  void declare(std::string_view declarations, bool important, XmlElement& element) {
    spend(2 * declarations.size());
    for (const std::string_view declaration : words_of(declarations, ";")) {
      const std::size_t colon = declaration.find(':');
      const std::size_t bang = declaration.find('!', colon);
      if (colon == std::string_view::npos || important != (bang != std::string_view::npos))
        continue;
      spend(kWorkPerAttribute);
      const std::string_view written = trimmed(declaration.substr(0, colon));
      const std::string name =
          written.starts_with("--") ? std::string(written) : lower_case(written);
      const std::string_view value = trimmed(declaration.substr(colon + 1, bang - colon - 1));
      for (const char* end : {"-start", "-mid", "-end"}) {
        if (name == "marker") element.attributes[name + end] = value;
      }
      element.attributes[name] = value;
    }
  }

  // From the last, so that a fallback is filled in before what falls back on it.
  void fill_in_variables(std::string& value) {
    for (std::size_t open = value.rfind("var("); open != std::string::npos;
         open = value.rfind("var(")) {
      const std::size_t close = closing_bracket(value, open + 3);
      const std::string inside = value.substr(open + 4, close - open - 4);
      const std::size_t comma = std::min(inside.find(','), inside.size());
      std::string meaning(
          trimmed(std::string_view(inside).substr(std::min(comma + 1, inside.size()))));
      for (const XmlElement* around : ancestors_) {
        const auto found =
            around->attributes.find(trimmed(std::string_view(inside).substr(0, comma)));
        if (found != around->attributes.end() && &found->second != &value) meaning = found->second;
      }
      value.replace(open, close + 1 - open, meaning);
      spend(kWorkPerAttribute + value.size());
    }
  }

  std::vector<Rule> rules_;
  std::vector<const XmlElement*> ancestors_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.size(), text.find_first_of(separators, start));
    if (end > start) words.push_back(text.substr(start, end - start));
  }
  return words;
}

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  for (int depth = 0; open < text.size(); ++open) {
    depth += static_cast<int>(text[open] == '(') - static_cast<int>(text[open] == ')');
    if (depth == 0) break;
  }
  return open;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

void apply_styles(XmlElement& root) {
  std::string sheet;
  gather_sheets(root, sheet);
  Stylist(rules_of(sheet)).style(root);
}

}  // namespace tendril::sim::svg
