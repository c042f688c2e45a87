#include "support/src/text.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace tendril {
namespace {

using boost::locale::conv::utf_to_utf;

// Swapping two neighbours counts as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string as_utf8(std::string bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    const int high = bytes[0] == '\xfe' ? 0 : 1;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i)
      units[i] = byte(2 * i + high) << 8 | byte(2 * i + 1 - high);
    bytes = utf_to_utf<char>(units);
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return bytes;
}

std::string without_stray_bytes(std::string_view text) {
  return utf_to_utf<char>(text.data(), text.data() + text.size());
}

std::u32string code_points(std::string_view text) {
  return utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

Place place_in(const std::string& file, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  return {file, static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(before.size() - line_start) + 1};
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices) {
  constexpr std::size_t kLongestWord = 64;
  if (word.size() > kLongestWord) return {};
  std::string suggestion;
  std::size_t fewest_edits = word.size() / 4 + 2;
  for (const std::string_view choice : choices) {
    if (choice.size() > kLongestWord) continue;
    const std::size_t edits = edit_distance(lower_case(word), lower_case(choice));
    if (edits >= fewest_edits) continue;
    fewest_edits = edits;
    suggestion = "; did you mean \"" + std::string(choice) + "\"?";
  }
  return suggestion;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongestShown = 60;
  const std::u32string codes = code_points(text);
  std::u32string shown = codes.substr(0, kLongestShown);
  std::ranges::replace_if(shown, [](char32_t code) { return code < ' '; }, U' ');
  return '"' + utf_to_utf<char>(shown) + (codes.size() > kLongestShown ? "...\"" : "\"");
}

std::string list_of(const std::vector<std::string>& names, std::string_view last_joint) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 < names.size() ? ", " : " " + std::string(last_joint) + " ";
    text += names[i];
  }
  return text;
}

std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    std::string_view plural) {
  const std::vector<std::string_view> choices(known.begin(), known.end());
  if (std::string guess = did_you_mean(name, choices); !guess.empty()) return guess;
  if (known.empty() || known.size() > 40) return "";
  return "; the " + std::string(plural) + " are " + list_of(known, "and");
}

}  // namespace tendril
