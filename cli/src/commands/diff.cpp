#include "golden/src/diff.h"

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
    return {"Compare two images, or two folders of them",
            {{"A", "", "What is expected", text_into(options_.expected), /*required=*/true},
             {"B", "", "What to compare with it", text_into(options_.actual), /*required=*/true},
             {"-o,--output", "OUT", "Write the amplified difference; for folders, into this folder",
              text_into(options_.output)},
             {"--levels", "N", "Let a channel be off by this much (default: 0)",
              integer_into(options_.tolerance.levels, 0, 255)},
             {"--pixels", "N", "Let this many pixels be off by more (default: 0)",
              integer_into(options_.tolerance.pixels, 0, raster::kMaxPixels)},
             {"--mask", "X,Y,W,H", "Do not compare this part; may be repeated", add_mask,
              /*required=*/false, /*repeats=*/true},
             report_flag(outputs_),
             junit_flag(outputs_),
             threads_flag(render_)},
            {"tendril diff before.png after.png -o diff.png",
             "tendril diff expected/ actual/ --levels 2 --report report"}};
  }

  Outcome run() override {
    options_.threads = render_.threads;
    const golden::Report report = golden::diff(options_, outputs_.prepare());
    const bool unseen =
        !report.passed() && outputs_.report_folder.empty() && options_.output.empty();
    return conclude(report, outputs_,
                    unseen ? "To see the pictures, run:\n  tendril diff" +
                                 argument(options_.expected.string()) +
                                 argument(options_.actual.string()) + " --report report"
                           : "");
  }

 private:
  golden::DiffOptions options_;
  golden::Outputs outputs_;
  RenderOptions render_;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<Diff>(); }

}  // namespace tendril::cli
