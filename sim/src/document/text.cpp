#include "sim/src/document/text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <limits>

#include "sim/src/document/node.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

bool is_surrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

constexpr std::size_t kLongestShown = 60;

}  // namespace

std::u32string code_points(std::string_view text) {
  std::u32string codes;
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    bool valid = size >= 2 && size <= 4 && i + size <= text.size();
    char32_t code = lead & (0x7F >> size);
    for (std::size_t k = 1; valid && k < size; ++k) {
      valid = (text[i + k] & 0xC0) == 0x80;
      code = code << 6 | (text[i + k] & 0x3F);
    }
    valid = valid && code >= 0x80 && code <= 0x10FFFF && !is_surrogate(code);
    codes += valid ? code : lead;
    i += valid ? size : 1;
  }
  return codes;
}

std::string normalise_text(std::string_view bytes) {
  std::string text;
  char32_t previous = 0;
  for (const char32_t code : code_points(as_utf8(std::string(bytes)))) {
    const bool dropped = code == 0xFEFF || (code == '\n' && previous == '\r');
    if (!dropped) append_utf8(text, code == '\r' ? '\n' : code);
    previous = code;
  }
  return text;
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

std::string in_quotes(std::string_view text) {
  const std::u32string codes = code_points(text);
  std::string shown = "\"";
  for (const char32_t code : codes.substr(0, kLongestShown)) {
    append_utf8(shown, code < ' ' ? ' ' : code);
  }
  return shown + (codes.size() > kLongestShown ? "...\"" : "\"");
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

}  // namespace tendril::sim
