#include "golden/src/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/src/common_flags.h"
#include "cli/src/reporting.h"
#include "cli/src/values.h"
#include "raster/src/limits.h"

namespace tendril::cli {
namespace {

class Diff : public Command {
 public:
  Usage usage() override {
    const auto add_mask = [this](const std::string& text) {
      options_.tolerance.masks.push_back(parse_rect(text));
    };
    return {
        "Compare two images, or two folders of them",
        {{"EXPECTED", "", "An image or a folder", text_into(options_.expected), /*required=*/true},
         {"ACTUAL", "", "What to compare with it", text_into(options_.actual), /*required=*/true},
         {"-o,--output", "OUT", "Write the amplified difference; for folders, into this folder",
          text_into(options_.output)},
         {"--levels", "N", "Let a channel be off by this much (default: 0)",
          integer_into(options_.tolerance.levels, 0, 255)},
         {"--pixels", "N", "Let this many pixels be off by more (default: 0)",
          integer_into(options_.tolerance.pixels, 0, raster::kMaxPixels)},
         {"--mask", "X,Y,W,H", "Do not compare this part; may be repeated", add_mask,
          /*required=*/false, /*repeats=*/true},
         {"--ignore-antialiasing", "", "For pictures from a GPU or a browser",
          switch_on(options_.tolerance.ignore_antialiasing)},
         {"--update", "", "Make the expected pictures the actual ones", switch_on(options_.update)},
         remove_missing_flag(options_.remove_missing),
         {"--filter", "TEXT", "Only the pictures with this in their path",
          text_into(options_.filter)},
         shard_flag(options_.shard),
         report_flag(outputs_),
         junit_flag(outputs_),
         threads_flag(render_)},
        {"tendril diff before.png after.png -o diff.png",
         "tendril diff expected/ actual/ --levels 2 --report report",
         "tendril diff expected/ actual/ --ignore-antialiasing --update"}};
  }

  Outcome run() override {
    if (options_.remove_missing && !options_.update)
      throw InputError("--remove-missing needs --update");
    options_.threads = render_.threads;
    const golden::Report report = golden::diff(options_, outputs_);
    return conclude(report, outputs_, next_steps(report));
  }

 private:
  std::string same_command() const {
    std::string command =
        "tendril diff" + argument(options_.expected.string()) + argument(options_.actual.string());
    const Tolerance& tolerance = options_.tolerance;
    if (tolerance.levels > 0) command += fmt::format(" --levels {}", tolerance.levels);
    if (tolerance.pixels > 0) command += fmt::format(" --pixels {}", tolerance.pixels);
    for (const auto& [x, y, width, height] : tolerance.masks) {
      command += fmt::format(" --mask={},{},{},{}", x, y, width, height);
    }
    if (tolerance.ignore_antialiasing) command += " --ignore-antialiasing";
    if (!options_.filter.empty()) command += " --filter" + argument(options_.filter);
    return command;
  }

  std::string next_steps(const golden::Report& report) const {
    const std::string again = same_command();
    std::string steps;
    if (!report.passed() && !options_.update && outputs_.report_folder.empty() &&
        options_.output.empty()) {
      steps += "To see the pictures, run:\n  " + again + " --report report\n";
    }
    const auto is_acceptable = [](const golden::Result& result) {
      return !result.golden.empty() &&
             (result.status == golden::Status::kFailed || result.status == golden::Status::kOrphan);
    };
    if (std::ranges::any_of(report.results, is_acceptable)) {
      steps += "If the changes are right, accept them:\n  " + again + " --update\n";
    }
    if (std::ranges::any_of(report.results, &golden::Result::is_unpaired)) {
      steps += "If the missing pictures are gone for good, remove them too:\n  " + again +
               " --update --remove-missing\n";
    }
    return steps;
  }

  golden::DiffOptions options_;
  golden::Outputs outputs_;
  RenderOptions render_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<Diff>(); }

}  // namespace tendril::cli
