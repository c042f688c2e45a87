#pragma once

#include <gmock/gmock.h>
#include <tendril/raster/image_file.h>

#include <string>

#include "golden/src/report/report_folder.h"
#include "golden/src/suite/suite.h"
#include "support/src/system/files.h"
#include "tests/helpers/folders.h"

namespace tendril::golden {

inline constexpr std::string_view kCave = R"(size: [64, 48]
physics: { gravity: [0, 900] }
textures: { tile: tile.png }
objects:
  - { kind: shape, id: wall, path: M 0 0 H 8 V 48 H 0 Z, color: "#406080" }
  - { kind: parallax, id: hills, texture: tile, at: [0, 44], speed: 0 }
  - { kind: river, id: brook, path: M 10 38 L 64 36, width: 5, color: teal }
  - { kind: body, id: ball, at: [20, 4], radius: 4, color: white }
  - { kind: body, id: post, at: [50, 20], radius: 3, color: gold, static: true }
tests:
  - { name: fall, snapshots: [0, 15] }
)";

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

// A folder with cave.yaml and its golden images.
class Project : public testing::Test {
 protected:
  Project() {
    save_image(Image({4, 4}, {90, 40, 120}), dir_ / "tile.png");
    dir_.write("cave.yaml", kCave);
    run({.accept = Accept::kAll});
  }

  void change(std::string_view from, std::string_view to) const {
    dir_.write("cave.yaml", replaced(read("cave.yaml"), from, to));
  }

  std::string read(const std::filesystem::path& name) const {
    return read_file(dir_ / name, 1 << 24);
  }
  bool exists(const std::filesystem::path& name) const {
    return std::filesystem::exists(dir_ / name);
  }

  Report run(SuiteOptions options = {}, const std::string& report_name = "") const {
    if (options.paths.empty()) options.paths = {dir_.path()};
    const Outputs outputs{report_name.empty() ? "" : dir_ / report_name};
    Report report = run_suite(options, outputs.prepare());
    outputs.write(report);
    return report;
  }

  // Of the last snapshot that failed.
  std::vector<std::string> blame() const {
    const Report report = run();
    const std::size_t failed = report.count(Status::kFailed);
    return failed == 0 ? std::vector<std::string>() : report.results[failed - 1].blame;
  }

  test::ScratchDir dir_;
};

}  // namespace tendril::golden
