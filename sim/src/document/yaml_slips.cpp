#include "sim/src/document/yaml_slips.h"

#include <algorithm>

namespace tendril::sim {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != kNowhere; }

// The colour that `comment` starts with, or nothing.
std::string_view leading_color(std::string_view comment) {
  const std::string_view word = comment.substr(0, comment.find_first_of(" \t,]}"));
  const bool is_hex = word.find_first_not_of("0123456789abcdefABCDEF", 1) == kNowhere;
  const std::size_t digits = word.size() - 1;
  return is_hex && (digits == 3 || digits == 4 || digits == 6 || digits == 8) ? word : "";
}

class Scanner {
 public:
  void scan(std::string_view line) {
    ++line_number_;
    if (!slips.certain && quote_ == 0) check_start(line);
    char previous = depth_ > 0 ? ',' : '\n';  // the last character that was not a space
    for (std::size_t i = 0; i < line.size(); ++i) {
      const char letter = line[i];
      const bool starts_value = is_one_of(previous, "\n:,[{-");
      if (quote_ != 0) {
        if (letter == '\\' && quote_ == '"') ++i;
        if (letter == quote_) quote_ = 0;
      } else if (letter == '#' && (starts_value || is_one_of(line[i - 1], " \t"))) {
        if (starts_value && previous != '\n') note_comment(line.substr(i), i);
        return;
      } else if (starts_value && is_one_of(letter, "\"'")) {
        quote_ = letter;
      } else if (line.substr(i).starts_with("\u00A0") &&
                 (starts_value || line.substr(i + 2).starts_with(':'))) {
        refuse(i,
               "this is a no-break space, as text copied from a web page often has; YAML needs a "
               "plain one");
      } else if (is_one_of(letter, "[{")) {
        ++depth_;
      } else if (is_one_of(letter, "]}")) {
        depth_ = std::max(0, depth_ - 1);
      }
      if (!is_one_of(letter, " \t")) previous = letter;
    }
  }

  Slips slips;

 private:
  void refuse(std::size_t offset, const char* cause) {
    if (!slips.certain) slips.certain = {line_number_, static_cast<int>(offset) + 1, cause};
  }

  void check_start(std::string_view line) {
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == kNowhere) return;
    const std::string_view rest = line.substr(start);
    if (line.starts_with("```")) refuse(0, "this is a Markdown code fence; delete the line");
    if (rest.starts_with("//") && (depth_ > 0 || start == 0))
      refuse(start, "a comment starts with # here, not //");
    if (depth_ == 0 && line.find('\t') < start && !is_one_of(rest.front(), "#{")) {
      refuse(line.find('\t'), "this line is indented with a tab; YAML needs spaces");
    }
  }

  void note_comment(std::string_view comment, std::size_t offset) {
    const std::string color(leading_color(comment));
    if (color.empty()) return;
    slips.bare_colors.push_back(
        {line_number_, static_cast<int>(offset) + 1,
         "in YAML an unquoted # starts a comment; put the colour in quotes: \"" + color + "\"",
         depth_ > 0, color.size() > 6});
  }

  int line_number_ = 0;
  int depth_ = 0;
  char quote_ = 0;
};

}  // namespace

Slips find_slips(std::string_view text) {
  Scanner scanner;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1);
    scanner.scan(text.substr(0, text[end] == '\n' ? end : end + 1));
    text.remove_prefix(end + 1);
  }
  return scanner.slips;
}

}  // namespace tendril::sim
