#include <fmt/core.h>
#include <tendril/error.h>

#include "authoring/src/inspect/inspection.h"
#include "cli/src/common_flags.h"
#include "cli/src/reporting.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/suite/golden_folder.h"
#include "golden/src/update.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"

namespace tendril::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStarter = R"(# yaml-language-server: $schema=scene.schema.json
#
# Lengths are pixels, y points down, and objects are drawn in order.
# `tendril schema --reference` lists every key.
tendril_scene: 1
size: [960, 540]
seed: 3

textures:
  far: { generate: ridges, colors: ["#6b3f7a", "#e08a7e"] }
  near: { generate: ridges, colors: ["#1d1234", "#2c1a3c"], detail: 0.8 }

objects:
  - { kind: sky, to: [0, 340] }
  - { kind: parallax, texture: far, at: [0, 200], speed: 4 }
  - { kind: parallax, texture: near, at: [0, 290], speed: 12 }

  - kind: river
    id: lava
    path: M -60 490 Q 220 420 480 475 T 1020 460
    width: 70
    texture: lava
    flow: 40
    banks: true
    glow: { color: "#f2600c", pulse: 0.5 }

  - kind: tentacle
    id: vine
    from: [480, 10]
    to: hero # a body's id, or a point
    joint: elastic # or hinge, or rope
    width: [70, 36, 20, 13, 12, 18] # from root to tip
    ends: round
    gradient: ["#0b0714", "#2a1530", "#f4d9a6"] # a # needs quotes in YAML

  - { kind: body, id: hero, at: [480, 230], radius: 28, color: "#0b0714", eye: true }

# `tendril test` plays this input, and compares the pictures with those in golden/.
tests:
  - name: pull
    input:
      - { tick: 0, pointer: down, at: [480, 230] }
      - { tick: 1, pointer: move, at: [700, 260], over: 20 }
    snapshots: [0, 40]
    expect:
      - { tick: 40, path: hero.at, near: [700, 260], within: 20 }
)";

class New : public Command {
 public:
  Usage usage() override {
    return {"Start a scene, with a test, its golden images and a schema for editors",
            {{"DIR", "", "The folder to put them in", text_into(folder_), /*required=*/true},
             threads_flag(options_),
             simd_flag(options_)},
            {"tendril new cave"}};
  }

  Outcome run() override {
    const fs::path scene = folder_ / "scene.yaml";
    const fs::path schema = folder_ / "scene.schema.json";
    std::error_code ignored;
    if (fs::exists(folder_, ignored) && !fs::is_directory(folder_, ignored)) {
      throw InputError({folder_.string()}, "this is a file; name a folder");
    }
    const fs::path goldens = golden::golden_folder(scene);
    for (const fs::path& file : {scene, schema, goldens}) {
      if (!fs::exists(
              fs::symlink_status(destination_of(file.parent_path()) / file.filename(), ignored)))
        continue;
      throw InputError({file.string()},
                       "this already exists and is left as it is; name another folder");
    }
    try {
      write_file_atomically(scene, kStarter);
      write_file_atomically(schema, sim::scene_schema_json());
      golden::update_goldens(scene, "pull", options_);
    } catch (...) {
      // Half a project would be in the way of trying again.
      for (const fs::path& file : {scene, schema, goldens}) fs::remove_all(file, ignored);
      throw;
    }
    print_result(fmt::format(
        "Wrote {}. Watch it while you edit it, and test it:\n  tendril serve{}\n  tendril test{}",
        scene.string(), argument(scene.string()), argument(folder_.string())));
    return Outcome::kSuccess;
  }

 private:
  fs::path folder_;
  RenderOptions options_;
};

}  // namespace

std::unique_ptr<Command> new_command() { return std::make_unique<New>(); }

}  // namespace tendril::cli
