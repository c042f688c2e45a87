#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/src/common_flags.h"
#include "cli/src/reporting.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/suite/suite.h"
#include "support/src/system/descriptor.h"

namespace tendril::cli {
namespace {

using golden::Accept;
using golden::Status;

// For a report that was not asked for.
std::filesystem::path new_temporary_folder() {
  std::string name = (std::filesystem::temp_directory_path() / "tendril-upgrade-XXXXXX").string();
  if (::mkdtemp(name.data()) != nullptr) return name;
  throw EnvironmentError({name}, "cannot write a report here: " + last_failure());
}

class Test : public Command {
 public:
  Usage usage() override {
    return {
        "Run scenes' tests, and draw lists, against their golden images",
        {{"PATH", "", "Files, and folders to search (default: this folder)",
          append_to(suite_.paths), /*required=*/false, /*repeats=*/true},
         {"--update", "", "Accept the new pictures; a full run also removes orphans",
          accepting(Accept::kAll)},
         {"--upgrade", "", "Accept only the pictures that a new Tendril alone changed",
          accepting(Accept::kUpgrades)},
         {"--filter", "TEXT", "Only the tests or snapshots with this in their name",
          text_into(suite_.filter)},
         shard_flag(suite_.shard),
         report_flag(outputs_),
         junit_flag(outputs_),
         set_flag(suite_.overrides),
         threads_flag(suite_.render),
         simd_flag(suite_.render)},
        {"tendril test", "tendril test scenes --report report",
         "tendril test cave.yaml --filter pull --update", "tendril test --upgrade --report report",
         "tendril test --shard 2/4 --report report-2 --junit results-2.xml"}};
  }

  Outcome run() override {
    if (suite_.accept == Accept::kUpgrades && outputs_.report_folder.empty()) return upgrade();
    const golden::Report report = run_suite();
    return conclude(report, outputs_, next_steps(report));
  }

 private:
  Take accepting(Accept accept) {
    return [this, accept](const std::string&) {
      if (suite_.accept != Accept::kNothing && suite_.accept != accept)
        throw InputError("give --update or --upgrade, not both");
      suite_.accept = accept;
    };
  }

  // Pictures that were accepted unseen are always shown.
  Outcome upgrade() {
    outputs_.report_folder = new_temporary_folder();
    const auto discard_report = [this] {
      std::filesystem::remove_all(std::exchange(outputs_.report_folder, {}));
    };
    golden::Report report;
    try {
      report = run_suite();
    } catch (...) {
      discard_report();
      throw;
    }
    if (report.count(Status::kUpdated) == 0) discard_report();
    return conclude(report, outputs_, next_steps(report));
  }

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
    const bool mendable = suite_.accept != Accept::kAll &&
                          std::ranges::any_of(report.results, [](const golden::Result& result) {
                            return result.status == Status::kOrphan ||
                                   (is_failure(result.status) && !result.golden.empty());
                          });
    if (!mendable) return "Mend what failed, then run:\n  " + again;
    const bool unseen = outputs_.report_folder.empty() && report.count(Status::kFailed) > 0;
    std::string steps =
        unseen ? "To see the pictures, run:\n  " + again + " --report report\n" : "";
    const auto upgrades = std::ranges::count_if(report.results, &golden::Result::awaits_upgrade);
    if (upgrades > 0) {
      steps += "To accept what a new Tendril alone changed, run:\n  " + again +
               " --upgrade --report report\n";
      if (upgrades ==
          std::ranges::count_if(report.results, golden::is_failure, &golden::Result::status))
        return steps;
    }
    if (suite_.accept == Accept::kUpgrades) {
      steps += "What still fails was left, since nothing shows that Tendril alone changed it.\n";
    }
    return steps + "If the changes are right, accept them:\n  " + again + " --update";
  }

  golden::SuiteOptions suite_;
  golden::Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> test_command() { return std::make_unique<Test>(); }

}  // namespace tendril::cli
