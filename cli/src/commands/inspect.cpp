#include "authoring/src/inspect/inspection.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"

namespace tendril::cli {
namespace {

class Inspect : public Command {
 public:
  Usage usage() override {
    return {"Print a scene's objects at one tick or many, as JSON",
            {{"SCENE", "", "A scene file", text_into(file_), /*required=*/true},
             noting(tick_flag_, tick_flag(ticks_.first)),
             noting(ticks_flag_, ticks_flag(ticks_)),
             noting(every_flag_, every_flag(ticks_)),
             only_flag(only_, "Only these objects"),
             test_flag(test_),
             set_flag(overrides_),
             threads_flag(options_)},
            {"tendril inspect cave.yaml --tick 120",
             "tendril inspect cave.yaml --test pull --tick 30 | jq .objects.hero.at",
             "tendril inspect cave.yaml --ticks 0..119 --every 2 --only vine > vine.jsonl"}};
  }

  Outcome run() override {
    const bool is_many = !ticks_flag_.empty();
    if (is_many && !tick_flag_.empty()) throw InputError("give --tick or --ticks, not both");
    if (!is_many && !every_flag_.empty()) throw InputError("--every needs --ticks A..B");
    const Scene scene = open_scene(file_, overrides_, options_.threads);
    sim::Playback playback = start_playback(scene, test_);
    if (!is_many) print_result(sim::inspect_json(playback.pose_at(ticks_.first), only_));
    for (std::int64_t i = 0; is_many && i < ticks_.count(); ++i) {
      print_result(sim::inspect_line(playback.pose_at(ticks_.at(i)), only_));
    }
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path file_;
  sim::TickRange ticks_;
  std::vector<std::string> only_;
  std::string test_;
  std::vector<std::string> overrides_;
  RenderOptions options_;
  // Each is empty unless that flag was given.
  std::string tick_flag_;
  std::string ticks_flag_;
  std::string every_flag_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace tendril::cli
