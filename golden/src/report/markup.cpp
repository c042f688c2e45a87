#include "golden/src/report/markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace tendril::golden {
namespace {

constexpr std::string_view kReplacement = "\xef\xbf\xbd";

// The length of the UTF-8 character that starts `text`, or 0 if XML cannot hold it.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return lead >= ' ' || lead == '\t' || lead == '\n' ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  constexpr char32_t kLeast[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool allowed =
      code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code <= 0x10ffff);
  return allowed && code >= kLeast[length] ? length : 0;
}

std::string details(const Result& result, std::string_view indent) {
  std::string text;
  if (!result.message.empty()) text += fmt::format("{}{}\n", indent, result.message);
  for (const std::string& line : result.blame) text += fmt::format("{}{}\n", indent, line);
  return text;
}

// CI servers take the dots in it for packages: scenes/cave.v2/ is scenes.cave_v2.
std::string class_name(const Result& result) {
  std::string name;
  for (const std::filesystem::path& part : std::filesystem::path(result.group).relative_path()) {
    std::string word = part.string();
    if (word.empty() || word == "." || word == "..") continue;
    std::ranges::replace(word, '.', '_');
    name += (name.empty() ? "" : ".") + word;
  }
  return name.empty() ? "tendril" : name;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    switch (text[0]) {
      case '&':
        safe += "&amp;";
        break;
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '"':
        safe += "&quot;";
        break;
      default:
        safe += length > 0 ? text.substr(0, length) : kReplacement;
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return safe;
}

std::string junit_xml(const Report& report) {
  std::string cases;
  std::size_t failures = 0;
  double seconds = 0;
  for (const Result& result : report.results) {
    cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.6f}")",
                         escaped(class_name(result)), escaped(result.name), result.seconds);
    if (result.is_of_a_test()) cases += fmt::format(R"( file="{}")", escaped(result.source));
    seconds += result.seconds;
    if (!is_failure(result.status)) {
      cases += "/>\n";
      continue;
    }
    const bool error = result.status == Status::kError;
    failures += error ? 0 : 1;
    cases += fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n    </testcase>\n",
                         error ? "error" : "failure", name_of(result.status),
                         escaped(result.message), escaped(details(result, "")));
  }
  const std::string counts =
      fmt::format(R"(name="tendril" tests="{}" failures="{}" errors="{}" time="{:.6f}")",
                  report.results.size(), failures, report.count(Status::kError), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
      counts, cases);
}

std::string summary(const Report& report) {
  constexpr std::size_t kMostShown = 50;
  const std::size_t notable = report.results.size() - report.count(Status::kPassed);
  std::string text;
  for (std::size_t i = 0; i < std::min(notable, kMostShown); ++i) {
    const Result& result = report.results[i];
    text += fmt::format("{:<8}{}\n{}", name_of(result.status), result.name,
                        details(result, "        "));
  }
  if (notable > kMostShown) text += fmt::format("... and {} more\n", notable - kMostShown);
  // A file's name may hold a terminal's escape codes.
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' && c != '\n'; }, '?');
  return text + report.tally() + "\n";
}

}  // namespace tendril::golden
