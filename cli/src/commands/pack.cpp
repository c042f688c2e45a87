#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "sim/src/files/scene_file.h"
#include "support/src/system/files.h"

namespace tendril::cli {
namespace {

class Pack : public Command {
 public:
  Usage usage() override {
    return {"Write a scene and all that it needs as one file, for a game to run",
            {{"SCENE", "", "A scene file", text_into(file_), /*required=*/true},
             {"-o,--output", "FILE", "The pack, as NAME.tendril", text_into(output_),
              /*required=*/true},
             set_flag(overrides_)},
            {"tendril pack cave.yaml -o cave.tendril",
             "tendril pack cave.yaml --set scene.background=transparent -o cave.tendril"}};
  }

  Outcome run() override {
    if (output_.extension() != ".tendril")
      throw InputError({"-o " + output_.string()}, "a pack's name ends in .tendril");
    open_scene(file_, overrides_);  // for its warnings
    write_file_atomically(output_, sim::pack_scene_file(file_, {.overrides = overrides_}));
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path file_;
  std::filesystem::path output_;
  std::vector<std::string> overrides_;
};

}  // namespace

std::unique_ptr<Command> pack_command() { return std::make_unique<Pack>(); }

}  // namespace tendril::cli
