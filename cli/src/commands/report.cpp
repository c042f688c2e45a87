#include <algorithm>

#include "cli/src/reporting.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/approve.h"
#include "golden/src/report/markup.h"
#include "golden/src/report/merge.h"

namespace tendril::cli {
namespace {

class Approve : public Command {
 public:
  Usage usage() override {
    return {"Accept a report's new pictures without running the tests again",
            {{"DIR", "", "A folder that --report wrote", text_into(folder_), /*required=*/true},
             {"NAME", "", "Scenes, tests or pictures (default: all)", append_to(names_),
              /*required=*/false, /*repeats=*/true},
             remove_missing_flag(remove_missing_)},
            {"tendril report approve report", "tendril report approve report cave/pull-30"}};
  }

  Outcome run() override {
    const golden::Report report = golden::approve(folder_, names_, remove_missing_);
    std::string next;
    if (std::ranges::any_of(report.results, &golden::Result::is_unpaired)) {
      next = "To remove the missing pictures too, run:\n  tendril report approve" +
             argument(folder_.string()) + " --remove-missing";
    } else if (std::ranges::any_of(report.results, &golden::Result::is_of_a_test)) {
      next = "To confirm, run:\n  tendril test";
    }
    print_result(golden::summary(report) + next);
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path folder_;
  std::vector<std::string> names_;
  bool remove_missing_ = false;
};

class Merge : public Command {
 public:
  Usage usage() override {
    return {"Join the reports of a run's shards; fails if a test failed or a shard is missing",
            {{"DIR", "", "Each shard's report", append_to(folders_), /*required=*/true,
              /*repeats=*/true},
             {"-o,--output", "DIR", "The joined report", text_into(outputs_.report_folder),
              /*required=*/true},
             junit_flag(outputs_)},
            {"tendril report merge report-1 report-2 -o report"}};
  }

  Outcome run() override {
    const golden::Report report = golden::merge_reports(folders_, outputs_);
    const bool approvable = std::ranges::any_of(report.results, &golden::Result::has_new_picture);
    return conclude(report, outputs_,
                    approvable
                        ? "If the changes are right, accept them:\n  tendril report approve" +
                              argument(outputs_.report_folder.string())
                        : "");
  }

 private:
  std::vector<std::filesystem::path> folders_;
  golden::Outputs outputs_;
};

}  // namespace

std::unique_ptr<Command> report_approve_command() { return std::make_unique<Approve>(); }
std::unique_ptr<Command> report_merge_command() { return std::make_unique<Merge>(); }

}  // namespace tendril::cli
