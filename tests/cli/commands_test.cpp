#include <fmt/core.h>
#include <tendril/golden/matchers.h>
#include <tendril/raster/image_file.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/cli/shell.h"
#include "tests/helpers/png_files.h"

namespace tendril::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

const std::string kDemo = "'" + (source_dir() / "scenes/demo.yaml").string() + "'";

class Commands : public Shell {
 protected:
  Commands() {
    dir_.write("cave.yaml", R"(size: [40, 30]
objects:
  - { kind: shape, id: wall, path: M 0 0 H 8 V 30 H 0 Z, color: "#406080" }
  - { kind: body, id: ball, at: [20, 4], radius: 4, color: white }
tests:
  - { name: hold, input: [{ tick: 0, pointer: down, at: [20, 4] }], snapshots: [10] }
)");
    dir_.write("box.draw.json", R"({"tendril_draw": 1, "width": 8, "height": 6,
      "commands": [["fillStyle", "rde"], ["fillRect", 0, 0, 4, 6]]})");
  }

  Image rendered(const std::string& arguments) const {
    EXPECT_EQ(tendril("render " + arguments + " -o .shot.png").status, 0) << arguments;
    return load_image(dir_ / ".shot.png");
  }

  std::set<std::string> files_in(const fs::path& folder) const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(dir_ / folder))
      names.insert(entry.path().filename());
    return names;
  }
};

Image part_of(const Image& image, const PixelRect& area) {
  Image part({area.width, area.height});
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) part.at(x, y) = image.at(area.x + x, area.y + y);
  }
  return part;
}

TEST_F(Commands, BadInputExits2WithPlaceAndCauseAndWritesNothing) {
  dir_.write("broken.yaml", "size: [4, 4\nobjects: []");
  dir_.write("broken.draw.json", "{\"tendril_draw\": 1,\n oops");
  dir_.write("key.yaml", "size: [4, 4]\nobjects:\n  - { kind: tentacle, from: [0, 0], widht: 3 }");
  dir_.write("nan.yaml", "size: [.nan, 4]\nobjects: []");
  dir_.write("bad.png", "\x89PNG\r\n\x1a\n");
  dir_.write("image.yaml", "size: [4, 4]\ntextures: { a: bad.png }\nobjects: []");
  dir_.write("out.png", "as it was");
  const std::set<std::string> before = files_in("");
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"gone.yaml", "gone.yaml: error", "no such file"},
      {"broken.yaml", "broken.yaml:", "error"},
      {"broken.draw.json", "broken.draw.json:2:2: error", "not valid JSON"},
      {"key.yaml", "key.yaml:3:", R"(did you mean "width"?)"},
      {"nan.yaml", "nan.yaml:1:", "size"},
      {"image.yaml", "bad.png", "damaged"},
      {"cave.yaml --scale nan", "--scale", "finite"},
      {"cave.yaml --scale 1000", "error", "16,384"},
      {"box.draw.json --scale 1e300", "box.draw.json", "16,384"},
      {"cave.yaml --tick -1", "--tick", "from 0"},
      {"cave.yaml --tick 216001", "error", "limit"},
      {"cave.yaml --crop 30,0,11,5", "crop", "40 x 30"},
      {"cave.yaml --window 0x5", "--window", "WxH"},
      {"cave.yaml --only bal", "bal", "ball"},
      {"cave.yaml --test nope", "nope", "hold"},
      {"cave.yaml --set ball.radios=3", "radios", "radius"},
      {"cave.yaml --simd mmx", "--simd", "choose from"},
      {"cave.yaml --scael 2", "--scael", R"(did you mean "--scale"?)"},
      {"cave.yaml --ticks 0..3", "out.png", "%04d"},
      {"cave.yaml --ticks 3..0", "--ticks", "backwards"},
      {"cave.yaml --ticks 0..1 --tick 0", "--ticks", "not both"},
      {"cave.yaml --sheet", "--sheet", "needs --ticks"},
      {"cave.yaml --ticks 0..200000 --sheet", "out.png", "limit"},
      {"box.draw.json --tick 3", "box.draw.json", "--tick is for scenes"}};
  for (const auto& [arguments, place, cause] : cases) {
    const Finished run = tendril(fmt::format("render {} -o out.png", arguments));
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, AllOf(HasSubstr(place), HasSubstr(cause))) << arguments;
  }
  for (const char* arguments :
       {"", "rendre", "report", "render cave.yaml", "render cave.yaml -o a.gif", "test --shard 3/2",
        "render box.draw.json -o box.draw.json", "check cave.yaml key.yaml"}) {
    EXPECT_EQ(tendril(arguments).status, 2) << arguments;
  }
  EXPECT_EQ(files_in(""), before);
  EXPECT_EQ(read("out.png"), "as it was");
}

TEST_F(Commands, TheDemoIsTheSameForAnyThreadsAndTargetAndThroughADrawList) {
  const json info = json::parse(tendril("info").out);
  std::vector<std::string> settings{"--threads 2", "--threads 7"};
  for (const std::string target : info.at("simd")) settings.push_back("--simd " + target);
  ASSERT_EQ(tendril("render " + kDemo + " --tick 120 --threads 1 -o first.png").status, 0);
  for (const std::string& setting : settings) {
    rendered(fmt::format("{} --tick 120 {}", kDemo, setting));
    EXPECT_TRUE(read(".shot.png") == read("first.png")) << setting;
  }
  ASSERT_EQ(tendril("render " + kDemo + " --tick 120 -o demo.draw.json").status, 0);
  EXPECT_THAT(rendered("demo.draw.json"), SamePixelsAs(load_image(dir_ / "first.png")));
}

TEST_F(Commands, RenderScalesCropsAndPicks) {
  const Image whole = rendered("cave.yaml --scale 2");
  EXPECT_EQ(whole.size(), (PixelSize{80, 60}));
  EXPECT_THAT(rendered("cave.yaml --scale 2 --crop 9,1,41,20"),
              SamePixelsAs(part_of(whole, {9, 1, 41, 20})));
  const Image ball = rendered("cave.yaml --only ball --set ball.color=red");
  EXPECT_EQ(ball.at(2, 2).a, 0);
  EXPECT_EQ(ball.at(20, 4), (Color{255, 0, 0}));
  EXPECT_EQ(rendered("cave.yaml --tick 12").at(20, 4), Color{});
  EXPECT_EQ(rendered("cave.yaml --tick 12 --test hold").at(20, 4), (Color{255, 255, 255}));
  EXPECT_THAT(tendril("render box.draw.json -o box.jpg").err, HasSubstr("warning: command 0"));
  EXPECT_EQ(load_image(dir_ / "box.jpg").size(), (PixelSize{8, 6}));
}

TEST_F(Commands, ManyFramesGoToFilesAPipeOrASheet) {
  const std::string command = "render cave.yaml --ticks 2..12 --every 4 --threads 3 ";
  ASSERT_EQ(tendril(command + "-o frames/%04d.png").status, 0);
  ASSERT_EQ(tendril(command + "--sheet -o fall.png").status, 0);
  const std::string raw = tendril(command + "-o -").out;
  EXPECT_THAT(files_in("frames"), ElementsAre("0002.png", "0006.png", "0010.png"));
  constexpr std::size_t kFrameBytes = 40 * 30 * 4;
  ASSERT_EQ(raw.size(), 3 * kFrameBytes);
  const json index = json::parse(read("fall.json"));
  EXPECT_EQ(index.at("meta").at("image"), "fall.png");
  int milliseconds = 0;
  for (const int tick : {2, 6, 10}) {
    const Image frame = rendered(fmt::format("cave.yaml --tick {}", tick));
    EXPECT_THAT(load_image(dir_ / fmt::format("frames/{:04}.png", tick)), SamePixelsAs(frame));
    EXPECT_EQ(std::memcmp(&raw[tick / 4 * kFrameBytes], frame.pixels().data(), kFrameBytes), 0);
    const json& entry = index.at("frames").at(std::to_string(tick / 4));
    const json& cell = entry.at("frame");
    EXPECT_THAT(
        part_of(load_image(dir_ / "fall.png"), {cell["x"], cell["y"], cell["w"], cell["h"]}),
        SamePixelsAs(frame));
    milliseconds += entry.at("duration").get<int>();
  }
  EXPECT_EQ(milliseconds, 200);
}

TEST_F(Commands, InspectBenchAndCheckPrintResults) {
  const json world = json::parse(tendril("inspect cave.yaml --tick 6").out);
  EXPECT_EQ(world.at("tick"), 6);
  EXPECT_GT(world.at("objects").at("ball").at("at").at(1), 6);
  for (const std::string file : {"cave.yaml", "box.draw.json"}) {
    const json times = json::parse(tendril("bench --frames 3 " + file).out);
    EXPECT_EQ(times.at("frames"), 3);
    EXPECT_LE(times.at("ms_min"), times.at("ms_median"));
    EXPECT_EQ(tendril("check " + file).out, file + ": ok\n");
  }
  EXPECT_THAT(tendril("--version").out,
              HasSubstr(json::parse(tendril("info").out).at("version").get<std::string>()));
}

TEST_F(Commands, OneLevelOfColourFailsTheTestUntilItIsApproved) {
  EXPECT_EQ(tendril("test").status, 1);
  EXPECT_EQ(tendril("test --update").status, 0);
  EXPECT_EQ(tendril("test").status, 0);
  const std::string changed = "test cave.yaml --set 'wall.color=#406081'";
  const Finished run = tendril(changed + " --report report --junit results.xml");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("wall: same motion, different look"),
                             EndsWith("tendril " + changed + " --update\n")));
  EXPECT_THAT(read("results.xml"), HasSubstr(R"(failures="1")"));
  EXPECT_EQ(tendril("report merge report -o merged").status, 1);
  EXPECT_EQ(tendril("report approve merged hold").status, 0);
  EXPECT_EQ(tendril(changed).status, 0);
  EXPECT_EQ(tendril("test --report cave.yaml/report").status, 3);
}

TEST_F(Commands, DiffExitsByWhatItFinds) {
  save_image(Image({3, 3}, {5, 5, 5}), dir_ / "a.png");
  save_image(Image({3, 3}, {5, 5, 6}), dir_ / "b.png");
  EXPECT_EQ(tendril("diff a.png a.png").status, 0);
  EXPECT_EQ(tendril("diff a.png b.png -o d.png").status, 1);
  EXPECT_EQ(load_image(dir_ / "d.png").at(1, 1).b, 255);
  EXPECT_EQ(tendril("diff a.png b.png --levels 1").status, 0);
  EXPECT_EQ(tendril("diff a.png cave.yaml").status, 2);
  EXPECT_EQ(tendril("diff a.png b.png -o a.png").status, 2);
}

TEST_F(Commands, DiffComparesWhatIsShownAndAllSixteenBits) {
  const auto write = [&](const char* name, char depth, const std::string& sample,
                         const std::string& chunks = "") {
    dir_.write(name, png({{1, 1}, depth, PNG_COLOR_TYPE_GRAY, deflated('\0' + sample), chunks}));
  };
  write("grey.png", 8, "\x80");
  write("linear.png", 8, "\x80", chunk("gAMA", big_endian(100'000)));
  write("light.png", 8, "\xbc");
  EXPECT_THAT(tendril("diff grey.png linear.png").out, HasSubstr("#808080ff, got #bcbcbcff"));
  EXPECT_EQ(tendril("diff light.png linear.png").status, 0);

  write("deep.png", 16, "\x80\x80");
  write("deeper.png", 16, "\x80\x81");
  EXPECT_THAT(tendril("diff deep.png deeper.png -o out.png").out,
              HasSubstr("expected #808080808080ffff, got #808180818081ffff"));
  EXPECT_EQ(load_image(dir_ / "out.png").at(0, 0).b, 255);
  EXPECT_EQ(tendril("diff deep.png deeper.png --levels 1").status, 0);
  EXPECT_EQ(tendril("diff grey.png deeper.png").status, 0);
}

}  // namespace
}  // namespace tendril::test
