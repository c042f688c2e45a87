#include "golden/src/report/markup.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/src/text.h"

namespace tendril::golden {
namespace {

constexpr std::string_view kReplacement = "\ufffd";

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
  constexpr std::pair<std::string_view, std::string_view> kEscapes[] = {{"&", "&amp;"},
                                                                        {"<", "&lt;"},
                                                                        {">", "&gt;"},
                                                                        {"\"", "&quot;"},
                                                                        {"\t", "\t"},
                                                                        {"\n", "\n"},
                                                                        {"\ufffe", kReplacement},
                                                                        {"\uffff", kReplacement}};
  const std::string valid = without_stray_bytes(text);
  std::string safe;
  for (std::string_view rest = valid; !rest.empty();) {
    const auto* escape = std::ranges::find_if(
        kEscapes, [&](const auto& entry) { return rest.starts_with(entry.first); });
    const bool found = escape != std::end(kEscapes);
    const bool is_control = static_cast<unsigned char>(rest[0]) < ' ';
    safe += found ? escape->second : is_control ? kReplacement : rest.substr(0, 1);
    rest.remove_prefix(found ? escape->first.size() : 1);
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
