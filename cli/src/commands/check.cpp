#include <fmt/core.h>

#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "raster/src/formats/draw_list/replay.h"

namespace tendril::cli {
namespace {

class Check : public Command {
 public:
  Usage usage() override {
    return {"Validate scenes and draw lists without running them",
            {{"FILE", "", "Scenes and draw lists", append_to(files_), /*required=*/true,
              /*repeats=*/true},
             set_flag(overrides_)},
            {"tendril check cave.yaml", "tendril check scenes/*.yaml frame.draw.json"}};
  }

  Outcome run() override {
    int refused = 0;
    for (const std::filesystem::path& file : files_) {
      try {
        check(file);
        print_result(file.string() + ": ok");
      } catch (const InputError& error) {
        if (files_.size() == 1) throw;
        print_message(error.what());
        ++refused;
      }
    }
    if (refused == 0) return Outcome::kSuccess;
    throw InputError(fmt::format("{} of {} files had errors", refused, files_.size()));
  }

 private:
  void check(const std::filesystem::path& file) const {
    if (raster::is_draw_list(file)) {
      raster::record(open_draw_list(file));
    } else {
      open_scene(file, overrides_);
    }
  }

  std::vector<std::filesystem::path> files_;
  std::vector<std::string> overrides_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace tendril::cli
