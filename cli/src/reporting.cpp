#include "cli/src/reporting.h"

#include <tendril/error.h>

#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/report/markup.h"

namespace tendril::cli {

Flag report_flag(golden::Outputs& outputs) {
  return {"--report", "DIR", "Write DIR/index.html, a page with the pictures",
          text_into(outputs.report_folder)};
}

Flag junit_flag(golden::Outputs& outputs) {
  return {"--junit", "FILE", "Write the results as JUnit XML", text_into(outputs.junit_file)};
}

Flag shard_flag(golden::Shard& shard) {
  const auto take = [&shard](const std::string& text) {
    const std::vector<std::string> parts = split(text, "/");
    if (parts.size() != 2) throw InputError("expected I/N, such as 1/4, not \"" + text + "\"");
    shard.count = static_cast<int>(parse_integer(parts[1], 1, golden::kMostShards));
    shard.index = static_cast<int>(parse_integer(parts[0], 1, shard.count));
  };
  return {"--shard", "I/N", "Only the Ith of N even parts, from 1", take};
}

Flag remove_missing_flag(bool& remove_missing) {
  return {"--remove-missing", "", "Also remove expected pictures that have no actual one",
          switch_on(remove_missing)};
}

std::string argument(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=,:";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos)
    return " " + std::string(word);
  std::string quoted = " '";
  for (const char letter : word)
    quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return quoted + "'";
}

Outcome conclude(const golden::Report& report, const golden::Outputs& outputs,
                 const std::string& next) {
  outputs.write(report);
  const bool has_errors = report.count(golden::Status::kError) > 0;
  if (has_errors) print_message(report.results.front().message);
  std::string text = golden::summary(report);
  if (!outputs.report_folder.empty())
    text += "Report: " + (outputs.report_folder / "index.html").string() + "\n";
  print_result(text + next);
  if (has_errors) return Outcome::kBadInput;
  return report.passed() ? Outcome::kSuccess : Outcome::kFailure;
}

}  // namespace tendril::cli
