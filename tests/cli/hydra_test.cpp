#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class HydraFiles : public Shell {
 protected:
  Finished with(const std::string& keys, const std::string& command = "inspect") {
    dir_.write("h.yaml", "size: [200, 200]\nobjects: [{kind: hydra, id: h, " + keys + "}]");
    return tendril(command + " h.yaml");
  }
  nlohmann::json pieces(const std::string& keys) {
    return nlohmann::json::parse(with(keys).out)["objects"]["h"]["pieces"];
  }
};

TEST_F(HydraFiles, AnSvgFileOrAFontGivesTheShape) {
  dir_.write("my art/bar.SVG", "<svg><rect width='4' height='1'/></svg>");
  EXPECT_NEAR(pieces(R"(shape: my art\bar.SVG, size: 100)")[0]["area"], 2500, 0.01);
  std::filesystem::copy_file(TENDRIL_FONT, dir_ / "own.ttf");
  EXPECT_EQ(pieces("shape: i, font: own.ttf").size(), 2);
  EXPECT_EQ(pieces("library: [own.ttf]").size(), 1);
}

TEST_F(HydraFiles, ACaptionIsLeftOutWithAWarning) {
  dir_.write("bar.svg", "<svg><rect width='4' height='1'/>\n<text y='9'>Drawn by me</text></svg>");
  EXPECT_NEAR(pieces("shape: bar.svg, size: 100")[0]["area"], 2500, 0.01);
  EXPECT_THAT(with("shape: bar.svg", "check").err,
              HasSubstr("warning: bar.svg: line 2: text is left out"));
}

TEST_F(HydraFiles, AnEmptyOrUnreadableOneExits2NamingItAndTheCause) {
  dir_.write("empty.svg", "");
  dir_.write("blank.svg", "<svg/>");
  dir_.write("torn.svg", "<svg><path");
  dir_.write("empty.ttf", "");
  dir_.write("fake.ttf", "not a font");
  const char* const cases[][2] = {
      {"shape: empty.svg", "empty.svg: the file is empty"},
      {"library: [cat, blank.svg]", "blank.svg: it draws no shape"},
      {"shape: torn.svg", "torn.svg: line 1: this is not well-formed XML"},
      {"shape: gone.svg", "gone.svg: "},
      {"shape: empty.ttf", "empty.ttf: the file is empty"},
      {"shape: fake.ttf", "fake.ttf: this is not a TrueType"},
      {"library: [cat], font: fake.ttf", "fake.ttf: this is not a TrueType"}};
  for (const auto& [keys, message] : cases) {
    const Finished run = with(keys, "check");
    EXPECT_EQ(run.status, 2) << keys;
    EXPECT_THAT(run.err, AllOf(HasSubstr("h.yaml:2:"), HasSubstr(message)));
  }
}

TEST_F(HydraFiles, AnExportedSvgReadsBackAsTheSameShape) {
  ASSERT_EQ(with("shape: crab", "render -o crab.svg").status, 0);
  const double area = pieces("shape: crab")[0]["area"];
  EXPECT_NEAR(pieces("shape: crab.svg")[0]["area"], area, area / 10'000);
}

TEST_F(HydraFiles, WhatSvgCannotExpressIsRefusedByName) {
  dir_.write("out.svg", "as it was");
  dir_.write("r.yaml",
             "size: [99, 99]\nobjects: [{kind: river, id: styx, path: M 0 0 Q 90 0 90 90, texture: "
             "lava}]");
  const Finished run = tendril("render r.yaml -o out.svg");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, AllOf(HasSubstr("out.svg"), HasSubstr(R"(mesh of "styx")")));
  EXPECT_EQ(read("out.svg"), "as it was");
}

}  // namespace
}  // namespace tendril::test
