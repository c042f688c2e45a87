#include "authoring/src/inspect/inspection.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"

namespace tendril::cli {
namespace {

class Inspect : public Command {
 public:
  Usage usage() override {
    return {"Print a scene's objects at one tick, as JSON",
            {{"SCENE", "", "A scene file", text_into(file_), /*required=*/true},
             tick_flag(tick_),
             test_flag(test_),
             set_flag(overrides_),
             threads_flag(options_)},
            {"tendril inspect cave.yaml --tick 120",
             "tendril inspect cave.yaml --test pull --tick 30 | jq .objects.hero.at"}};
  }

  Outcome run() override {
    const Scene scene = open_scene(file_, overrides_, options_.threads);
    print_result(sim::inspect_json(start_playback(scene, test_).pose_at(tick_)));
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path file_;
  std::int64_t tick_ = 0;
  std::string test_;
  std::vector<std::string> overrides_;
  RenderOptions options_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace tendril::cli
