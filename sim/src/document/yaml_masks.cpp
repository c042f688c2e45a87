#include "sim/src/document/yaml_masks.h"

#include <tendril/error.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/src/text.h"

namespace tendril::sim {
namespace {

// UTF-8 has no use for these.
constexpr char kQuestionMark = '\xf8';
constexpr char kBackslash = '\xf9';
constexpr char kStray = '\xfa';

// Whether the ? at `at` starts a key, as in `? key : value`.
bool marks_a_key(std::string_view yaml, std::size_t at) {
  if (at + 1 < yaml.size() && yaml[at + 1] > ' ') return false;
  const std::size_t before = yaml.substr(0, at).find_last_not_of(" \t-");
  return before == std::string_view::npos || yaml.substr(before, 1).find_first_of("\r\n{[,") == 0;
}

bool is_surrogate(std::string_view escape) {
  const std::string start = lower_case(escape.substr(0, 4));
  return start >= R"(\ud8)" && start <= R"(\udf)" && escape[1] == 'u';
}

}  // namespace

std::string masked(std::string yaml) {
  bool escaped = false;
  for (std::size_t i = 0; i < yaml.size(); ++i) {
    char& letter = yaml[i];
    if (letter == kQuestionMark || letter == kBackslash) letter = kStray;
    if (letter == '?' && !marks_a_key(yaml, i)) letter = kQuestionMark;
    escaped = letter == '\\' && !escaped;
    if (escaped && is_surrogate(std::string_view(yaml).substr(i))) letter = kBackslash;
  }
  return yaml;
}

std::string unmasked(const std::string& scalar, std::string_view yaml, std::size_t position) {
  constexpr std::size_t kPairBytes = 12;
  // An anchor or a tag may come first.
  while (position < yaml.size() && (yaml[position] == '&' || yaml[position] == '!')) {
    position = yaml.find_first_not_of(" \t\r\n", yaml.find_first_of(" \t\r\n", position));
  }
  const bool in_double_quotes = position < yaml.size() && yaml[position] == '"';
  std::string text;
  for (std::size_t i = 0; i < scalar.size(); ++i) {
    if (scalar[i] != kBackslash || !in_double_quotes) {
      text += scalar[i] == kQuestionMark ? '?' : scalar[i] == kBackslash ? '\\' : scalar[i];
      continue;
    }
    std::string pair = scalar.substr(i, kPairBytes);
    std::ranges::replace(pair, kBackslash, '\\');
    const auto character = nlohmann::json::parse('"' + pair + '"', nullptr, false);
    if (!character.is_string())
      throw InputError(pair.substr(0, 6) + " is only half of a character");
    text += character.get<std::string>();
    i += kPairBytes - 1;
  }
  return text;
}

}  // namespace tendril::sim
