// Sheets, parts and animations. tests/browser/engines.test.js plays them in real readers.

#include <fmt/core.h>
#include <tendril/golden/matchers.h>
#include <tendril/raster/image_file.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr Color kRed{255, 0, 0};

class Baking : public Shell {
 protected:
  Baking() {
    dir_.write("ball.yaml", R"(size: [40, 30]
objects:
  - kind: shape
    id: ball
    at: [{ keys: { 0: 8, 1: 32.5 } }, 15]
    radius: { keys: { 0: 3, 1: 7 } }
    color: orange
)");
    dir_.write("glow.yaml", R"(size: [120, 120]
background: "#808080"
objects:
  - { kind: river, id: lava, path: M -20 60 H 220, width: 24, texture: lava, glow: true }
  - { kind: shape, id: rock, rect: [20, 20, 20, 50], color: "#203040" }
  - { kind: shape, id: spark, at: [80, 30], radius: 15, color: "#3060a0", blend: add }
  - { kind: shape, id: shadow, rect: [0, 100, 60, 20], color: "#909090", blend: multiply }
)");
  }

  Image rendered(const std::string& arguments) const {
    const Finished run = tendril("render " + arguments + " -o shot.png");
    EXPECT_EQ(run.status, 0) << run.err;
    return load_image(dir_ / "shot.png");
  }

  // Puts a frame back where the index says it was.
  Image frame_of(const json& index, int number) const {
    const json& entry = index.at("frames").at(std::to_string(number));
    const Image page = load_image(dir_ / index["meta"]["image"].get<std::string>());
    Image frame({entry["sourceSize"]["w"], entry["sourceSize"]["h"]});
    const json &from = entry["frame"], &to = entry["spriteSourceSize"];
    for (int y = 0; y < from["h"]; ++y) {
      for (int x = 0; x < from["w"]; ++x) {
        frame.at(to["x"].get<int>() + x, to["y"].get<int>() + y) =
            page.at(from["x"].get<int>() + x, from["y"].get<int>() + y);
      }
    }
    return frame;
  }
};

Image visible(Image image) {
  for (Color& pixel : image.pixels()) pixel = pixel.a > 0 ? pixel : Color{0, 0, 0, 0};
  return image;
}

// The most that `body` over the background, with `glow` added, differs from `live`.
double worst_levels(const Image& live, Color background, const Image& body, const Image& glow) {
  double worst = 0;
  for (std::size_t i = 0; i < live.pixels().size(); ++i) {
    const Color over = body.pixels()[i];
    const Color added = glow.pixels()[i];
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
      const double level = (over.*channel * over.a + background.*channel * (255 - over.a) +
                            added.*channel * added.a) /
                           255.0;
      worst = std::max(worst, std::abs(std::min(level, 255.0) - live.pixels()[i].*channel));
    }
  }
  return worst;
}

TEST_F(Baking, AFrameIsPaddedWithItsOwnEdgeAndStoredOnce) {
  dir_.write("flag.yaml", R"(size: [20, 20]
objects: [{ kind: shape, rect: [0, 0, 20, 20], color: { keys: { 0: red, 0.01: blue }, ease: step } }]
)");
  ASSERT_EQ(tendril("render flag.yaml --ticks 0..5 --sheet -o a.png").status, 0);
  const json index = json::parse(read("a.json"));
  const Image page = load_image(dir_ / "a.png");
  EXPECT_EQ(page.pixels().size(), 2 * 24 * 24);
  EXPECT_EQ(index["frames"]["0"]["frame"], json::parse(R"({"x": 2, "y": 2, "w": 20, "h": 20})"));
  EXPECT_EQ(index["frames"]["1"]["frame"], index["frames"]["5"]["frame"]);
  for (int i = 0; i < 24 * 24; ++i) ASSERT_EQ(page.at(i % 24, i / 24), kRed);
}

TEST_F(Baking, TrimmedPagesHoldEveryFrame) {
  ASSERT_EQ(tendril("render ball.yaml --only ball --ticks 0..60 --every 5 --sheet --trim "
                    "--max-size 40 -o a.png")
                .status,
            0);
  std::vector<std::string> pages = json::parse(read("a.json"))["meta"]["related_multi_packs"];
  ASSERT_EQ(pages.at(0), "a-1.json");
  pages.emplace_back("a.json");
  std::set<int> numbers;
  for (const std::string& name : pages) {
    const json index = json::parse(read(name));
    for (const int side_px : index["meta"]["size"]) EXPECT_LE(side_px, 40);
    for (const std::string key : index["animations"]["a"]) {
      const int number = std::stoi(key);
      numbers.insert(number);
      EXPECT_LE(index["frames"][key]["frame"]["w"], 15);
      EXPECT_THAT(visible(frame_of(index, number)),
                  SamePixelsAs(visible(
                      rendered(fmt::format("ball.yaml --only ball --tick {}", 5 * number)))));
    }
  }
  EXPECT_EQ(numbers.size(), 13);
}

TEST_F(Baking, ASpriteReadsASheetWithItsPadding) {
  ASSERT_EQ(tendril("render ball.yaml --ticks 0..45 --every 15 --sheet -o a.png").status, 0);
  dir_.write("play.yaml", R"(size: [40, 30]
objects: [{ kind: sprite, texture: a.png, grid: [2, 2], spacing: 4, margin: 2, frame: 3, anchor: [0, 0] }]
)");
  EXPECT_THAT(rendered("play.yaml"), SamePixelsAs(rendered("ball.yaml --tick 45")));
}

TEST_F(Baking, TransparentPixelsCarryTheirNeighboursColour) {
  EXPECT_EQ(rendered("glow.yaml --only rock").at(19, 30), (Color{0x20, 0x30, 0x40, 0}));
}

TEST_F(Baking, BodyAndGlowMakeTheLiveFrameOverAnyBackground) {
  const std::string all = "glow.yaml --only lava,rock,spark,shadow";
  const Image body = rendered(all + " --part body");
  const Image glow = rendered(all + " --part glow");
  for (const char* name : {"black", "white", "gray", "teal", "gold"}) {
    const Image live = rendered(fmt::format("glow.yaml --set scene.background={}", name));
    EXPECT_LE(worst_levels(live, *parse_color(name), body, glow), 3) << name;
  }
}

TEST_F(Baking, BloomHazeAndSparksAreGlowAndWhatIsLitIsBody) {
  dir_.write("lit.yaml", R"(size: [120, 120]
lighting: "#606060"
bloom: { radius: 10 }
objects:
  - { kind: shape, id: rock, rect: [10, 10, 30, 50], color: "#808080", casts: true }
  - { kind: light, id: torch, at: [60, 30], radius: 50, color: "#806040", haze: 0.3 }
  - { kind: shape, id: ember, at: [90, 90], radius: 10, color: white, lit: false }
  - { kind: particles, id: sparks, from: [30, 110], life: 0.5, color: "#402000", blend: add }
)");
  const Image body = rendered("lit.yaml --only rock,torch,ember,sparks --part body");
  const Image glow = rendered("lit.yaml --only rock,torch,ember,sparks --part glow");
  EXPECT_LE(worst_levels(rendered("lit.yaml"), {0, 0, 0}, body, glow), 3);
  EXPECT_LT(body.at(12, 58).r, 70);
  for (const auto& [x, y] : {std::pair(103, 90), {60, 30}, {30, 105}}) {
    EXPECT_EQ(body.at(x, y).a, 0);
    EXPECT_GT(glow.at(x, y).a, 10);
  }
}

TEST_F(Baking, OnePictureIsRightOverTheScenesBackground) {
  for (const char* name : {"black", "gray", "teal"}) {
    const std::string scene =
        fmt::format("glow.yaml --set shadow.opacity=0 --set scene.background={}", name);
    EXPECT_LE(worst_levels(rendered(scene), *parse_color(name),
                           rendered(scene + " --only lava,rock,spark"), Image({120, 120})),
              2)
        << name;
  }
}

TEST_F(Baking, ASheetKeepsAShadowTranslucent) {
  ASSERT_EQ(tendril("render glow.yaml --only shadow --ticks 0..0 --sheet -o a.png").status, 0);
  EXPECT_EQ(frame_of(json::parse(read("a.json")), 0).at(30, 110), (Color{0, 0, 0, 255 - 0x90}));
}

TEST_F(Baking, Y4mHasEvenSidesAndTheMatrixThatPlayersAssume) {
  const auto red_video = [&](const char* size) {
    dir_.write("red.yaml", fmt::format("{{size: {}, background: red, objects: []}}", size));
    return tendril("render red.yaml --ticks 0..8 --every 8 --format y4m -o -").out;
  };
  const std::string frame = "FRAME\n" + std::string(8, 81) + std::string(2, 90) + "\xf0\xf0";
  EXPECT_EQ(
      red_video("[3, 1]"),
      "YUV4MPEG2 W4 H2 F15:2 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED XMATRIX=BT601\n" + frame + frame);
  EXPECT_THAT(red_video("[2, 720]"),
              HasSubstr("BT709\nFRAME\n" + std::string(1440, 63) + std::string(360, 102)));
}

TEST_F(Baking, AnimationsAreTheSameOnAnyNumberOfThreads) {
  for (const std::string name : {"a.gif", "a.webp", "a.y4m"}) {
    ASSERT_EQ(tendril("render glow.yaml --ticks 0..7 --threads 1 -o 1" + name).status, 0);
    ASSERT_EQ(tendril("render glow.yaml --ticks 0..7 --threads 3 -o 3" + name).status, 0);
    EXPECT_EQ(read("1" + name), read("3" + name));
  }
  EXPECT_EQ(tendril("render glow.yaml --ticks 0..7 --format gif -o -").out, read("1a.gif"));
}

TEST_F(Baking, WrongCombinationsAreExplainedAndWriteNothing) {
  const std::pair<const char*, const char*> cases[] = {
      {"--loop 2 --set 'ball.color=dark red' -o out/a.mp4",
       "ball.yaml --loop 2 --set 'ball.color=dark red' --format y4m -o - | ffmpeg -i - out/a.mp4"},
      {"-o out/a.gif", "needs --ticks"},
      {"--ticks 0..1 --trim -o out/%d.png", "--trim needs --sheet"},
      {"--ticks 0..1 --sheet --max-size 43 -o out/a.png", "44 x 34"},
      {"--ticks 0..1 --quality 80 -o out/a.gif", "--quality"},
      {"--ticks 0..1 --format y4m -o out/a.gif", "--format"},
      {"--ticks 0..1 --format webp -o -", "pipe"},
      {"--part glow -o out/a.svg", "--part"},
      {"--loop 1 --ticks 0..1 -o out/a.gif", "not both"},
      {"--loop 0.01 -o out/a.gif", "too short"},
      {"--loop 601 -o out/a.gif", "limit"}};
  for (const auto& [arguments, cause] : cases) {
    const Finished run = tendril(fmt::format("render ball.yaml {}", arguments));
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(dir_ / "out")) << arguments;
  }
}

TEST_F(Baking, NoLaterPageReplacesAnInput) {
  const std::string scene =
      R"({"size": [8, 8], "background": {"sine": ["red", "blue"]}, "objects": []})";
  dir_.write("a-1.json", scene);
  EXPECT_EQ(tendril("render a-1.json --ticks 0..9 --every 9 --sheet --max-size 12 -o a.png").status,
            2);
  EXPECT_EQ(read("a-1.json"), scene);
  EXPECT_FALSE(std::filesystem::exists(dir_ / "a.png"));
}

TEST_F(Baking, InspectPrintsALineForEachTick) {
  std::istringstream lines(tendril("inspect glow.yaml --ticks 2..12 --every 4 --only rock").out);
  int tick = 2;
  for (std::string line; std::getline(lines, line); tick += 4) {
    const json whole = json::parse(tendril(fmt::format("inspect glow.yaml --tick {}", tick)).out);
    EXPECT_EQ(json::parse(line),
              (json{{"tick", tick}, {"objects", {{"rock", whole["objects"]["rock"]}}}}));
  }
  EXPECT_EQ(tick, 14);
  EXPECT_THAT(tendril("inspect glow.yaml --only rok").err,
              AllOf(StartsWith("glow.yaml"), HasSubstr("rock")));
}

}  // namespace
}  // namespace tendril::test
