// No command writes over what it reads.

#include <fmt/core.h>
#include <tendril/raster/image_file.h>

#include <map>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Inputs : public Shell {
 protected:
  void SetUp() override {
    for (const char* name : {"tex.png", "f3.png", "walls.png", "a/in/x.png", "a/x.png", "b/x.png"})
      save_image(Image({32, 32}, {200, 100, 50}), dir_ / name);
    save_image(Image({32, 32}, {0, 0, 0}), dir_ / "b/x.png");
    fs::copy_file(TENDRIL_FONT, dir_ / "font.ttf");
    dir_.write("logo.svg", "<svg><path d='M 0 0 H 8 V 8 Z'/></svg>");
    dir_.write("list.draw.json", R"({"tendril_draw": 1, "width": 4, "height": 4,
      "images": {"t": "tex.png"}, "commands": [["drawImage", "t", 0, 0]]})");
    dir_.write("s.json", R"({"size": [32, 32], "textures": {"tex": "tex.png"}, "objects": [
      {"kind": "sprite", "texture": "tex"}, {"kind": "sprite", "texture": "f3.png"},
      {"kind": "hydra", "shape": "logo.svg"}, {"kind": "text", "text": "A", "font": "font.ttf"},
      {"kind": "level", "diagram": "walls.png", "cell": [16, 16]}]})");
  }

  std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(dir_.path())) {
      if (entry.is_regular_file()) all[entry.path()] = read(entry.path());
    }
    return all;
  }

  void expect_refusal(const std::string& arguments, const std::string& name) const {
    const auto as_they_were = files();
    const Finished run = tendril(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr(name), HasSubstr("would"))) << arguments;
    EXPECT_TRUE(files() == as_they_were) << arguments;
  }
};

TEST_F(Inputs, NoSpellingOfAnOutputReachesOne) {
  fs::create_symlink("tex.png", dir_ / "soft.png");
  fs::create_hard_link(dir_ / "tex.png", dir_ / "hard.png");
  for (const char* command :
       {"render s.json -o", "render list.draw.json -o", "render s.json --ticks 0..1 --sheet -o",
        "texture generate tex --scene s.json -o", "texture offset ./tex.png -o",
        "texture seams tex.png -o", "level tex.png --cell 16x16 --annotate",
        "diff tex.png b/x.png -o", "diff b/x.png tex.png --report report -o"}) {
    for (const char* output : {"tex.png", "soft.png", "hard.png", "a/../tex.png", "no/../tex.png"})
      expect_refusal(fmt::format("{} {}", command, output), "tex.png");
  }
}

TEST_F(Inputs, EveryKindOfFileIsOne) {
  fs::create_symlink("font.ttf", dir_ / "font.png");
  expect_refusal("render s.json -o font.png", "font.ttf");
  expect_refusal("render s.json -o logo.svg", "logo.svg");
  expect_refusal("render s.json -o walls.png", "walls.png");
  expect_refusal("render list.draw.json -o list.draw.json", "list.draw.json");
  expect_refusal("render s.json --ticks 0..1 --sheet -o s.png", "s.json");
}

TEST_F(Inputs, WorkOfManyFilesIsRefusedBeforeTheFirst) {
  expect_refusal("render s.json --ticks 0..5 -o f%d.png", "f3.png");
  expect_refusal("diff a b -o a/in", "a/in/x.png");
  expect_refusal("diff a b -o b", "b");
  fs::create_hard_link(dir_ / "s.json", dir_ / "results.xml");
  for (const char* junit : {"results.xml", "logo.svg", "no/../s.json"})
    expect_refusal(fmt::format("test s.json --update --junit {}", junit), junit);
  expect_refusal("diff a b --update --junit results.xml", "results.xml");

  ASSERT_EQ(tendril("test s.json --report report").status, 1);
  expect_refusal("report merge report -o report --junit new.xml", "report.json");
  fs::create_directories(dir_ / "golden/s");
  fs::create_symlink("../../tex.png", dir_ / "golden/s/default-0.png");
  expect_refusal("test --update", "tex.png");
}

TEST_F(Inputs, NewLeavesAProjectHoweverItsFolderIsSpelt) {
  dir_.write("a/scene.yaml", "mine");
  EXPECT_EQ(tendril("new no/../a").status, 2);
  EXPECT_EQ(read("a/scene.yaml"), "mine");
}

TEST_F(Inputs, WhatAnEarlierRunWroteIsNotOne) {
  for (const char* arguments :
       {"render s.json -o out.png", "test --update --report no/../report --junit results",
        "report merge report -o all", "diff a a -o out --report report"}) {
    for (int run = 0; run < 2; ++run) EXPECT_EQ(tendril(arguments).status, 0) << arguments;
  }
}

}  // namespace
}  // namespace tendril::test
