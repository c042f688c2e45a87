#include "authoring/src/export/timing.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"

namespace tendril::cli {
namespace {

constexpr int kMostFrames = 1'000'000;

class Bench : public Command {
 public:
  Usage usage() override {
    return {"Time the frames of a scene or a draw list",
            {{"FILE", "", "A scene or a draw list", text_into(file_), /*required=*/true},
             {"--frames", "N", "Frames to time (default: 60)",
              integer_into(trial_.frames, 1, kMostFrames)},
             scale_flag(trial_.scale),
             noting(scene_flag_, tick_flag(tick_)),
             noting(scene_flag_, test_flag(test_)),
             noting(scene_flag_, set_flag(overrides_)),
             threads_flag(trial_.render),
             simd_flag(trial_.render)},
            {"tendril bench cave.yaml --frames 600", "tendril bench frame.draw.json --threads 1"}};
  }

  Outcome run() override {
    if (raster::is_draw_list(file_)) {
      refuse_for_draw_list(file_, scene_flag_);
      print_result(sim::time_draw_list(open_draw_list(file_), trial_));
    } else {
      const Scene scene = open_scene(file_, overrides_, trial_.render.threads);
      print_result(sim::time_scene(start_playback(scene, test_), tick_, trial_));
    }
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path file_;
  sim::Trial trial_;
  std::int64_t tick_ = 0;
  std::string test_;
  std::vector<std::string> overrides_;
  std::string scene_flag_;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<Bench>(); }

}  // namespace tendril::cli
