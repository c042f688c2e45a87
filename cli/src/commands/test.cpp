#include <algorithm>

#include "cli/src/common_flags.h"
#include "cli/src/reporting.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/suite/suite.h"

namespace tendril::cli {
namespace {

using golden::Status;

golden::Shard parse_shard(const std::string& text) {
  const std::vector<std::string> parts = split(text, "/");
  if (parts.size() != 2) throw InputError("expected I/N, such as 1/4, not \"" + text + "\"");
  const auto count = static_cast<int>(parse_integer(parts[1], 1, golden::kMostShards));
  return {static_cast<int>(parse_integer(parts[0], 1, count)), count};
}

class Test : public Command {
 public:
  Usage usage() override {
    return {
        "Run scenes' tests, and draw lists, against their golden images",
        {{"PATH", "", "Files, and folders to search (default: this folder)",
          append_to(suite_.paths), /*required=*/false, /*repeats=*/true},
         {"--update", "", "Accept the new pictures; a full run also removes orphans",
          switch_on(suite_.update)},
         {"--filter", "TEXT", "Only the tests with this in their name", text_into(suite_.filter)},
         {"--shard", "I/N", "Only the Ith of N even parts, from 1",
          parsed_into(suite_.shard, parse_shard)},
         report_flag(outputs_),
         junit_flag(outputs_),
         set_flag(suite_.overrides),
         threads_flag(suite_.render),
         simd_flag(suite_.render)},
        {"tendril test", "tendril test scenes --report report",
         "tendril test cave.yaml --filter pull --update",
         "tendril test --shard 2/4 --report report-2 --junit results-2.xml"}};
  }

  Outcome run() override {
    const golden::Report report = run_suite();
    return conclude(report, outputs_, next_steps(report));
  }

 private:
  golden::Report run_suite() const {
    ProgressBar bar("snapshots");
    golden::SuiteOptions options = suite_;
    if (options.paths.empty()) options.paths = {"."};
    options.progress = [&bar](std::int64_t done, std::int64_t total) { bar.show(done, total); };
    options.warn = print_message;
    return golden::run_suite(options, outputs_.prepare());
  }

  std::string same_command() const {
    std::string command = "tendril test";
    for (const std::filesystem::path& path : suite_.paths) command += argument(path.string());
    if (!suite_.filter.empty()) command += " --filter" + argument(suite_.filter);
    for (const std::string& setting : suite_.overrides) command += " --set" + argument(setting);
    return command;
  }

  std::string next_steps(const golden::Report& report) const {
    const std::string again = same_command();
    if (report.passed()) {
      if (report.count(Status::kUpdated) == 0) return {};
      return "Look at the new golden images and commit them. From now on, run:\n  " + again;
    }
    const bool mendable = std::ranges::any_of(report.results, [](const golden::Result& result) {
      return result.status == Status::kOrphan ||
             (is_failure(result.status) && !result.golden.empty());
    });
    if (!mendable) return "Mend the scene, then run:\n  " + again;
    const bool unseen = outputs_.report_folder.empty() && report.count(Status::kFailed) > 0;
    return (unseen ? "To see the pictures, run:\n  " + again + " --report report\n" : "") +
           "If the changes are right, accept them:\n  " + again + " --update";
  }

  golden::SuiteOptions suite_;
  golden::Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace tendril::cli
