#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/scene_source.h"
#include "sim/src/kinds/hydra/drawings.h"
#include "support/src/hash.h"
#include "tests/sim/hydra/figures.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using enum PointerInput::Phase;
using nlohmann::json;
using testing::HasSubstr;

std::string u_with(const std::string& keys) {
  return fmt::format(
      "{{kind: hydra, id: h, shape: {}, at: [60, 0], color: white, highlight: red, line: blue, "
      "{}}}",
      kU, keys);
}

class HydraGame : public testing::Test {
 protected:
  void point(PointerInput::Phase phase, Point at = {}, int pointer = 0) {
    const Input input = PointerInput{phase, at, pointer};
    world_.step({&input, 1});
  }
  void drag(Point from, Point to) {
    point(kDown, from);
    point(kMove, to);
    point(kUp);
  }
  void cut_both_arms() { drag({10, 50}, {190, 50}); }
  void wait(int ticks) {
    for (int i = 0; i < ticks; ++i) world_.step();
  }
  json pieces() const { return json::parse(shown(world_.pose(), "h", "pieces")); }
  std::string states() const {
    std::string all;
    for (const json& piece : pieces()) all += piece["state"].get<std::string>().front();
    return all;
  }
  Image look(const sim::View& view = {}) const {
    return render(sim::draw_frame(world_.pose(), view), {.threads = 1});
  }

  World world_{scene_of(small(u_with("")))};
};

TEST_F(HydraGame, ReleasingALineCutsAndLeavesNoCrack) {
  const Image whole = look();
  point(kDown, {10, 30});
  point(kMove, {190, 61});
  EXPECT_EQ(pieces().size(), 1);
  point(kUp);
  const json cut = pieces();
  ASSERT_EQ(cut.size(), 3);
  EXPECT_EQ(cut[0]["neighbours"], json::array({1, 2}));
  EXPECT_EQ(cut[1]["neighbours"], json::array({0}));
  EXPECT_EQ(cut[2]["neighbours"], json::array({0}));
  double area = 0;
  for (const json& piece : cut) area += piece["area"].get<double>();
  EXPECT_NEAR(area, 4800, 0.1);
  EXPECT_LE(largest_difference(look(), whole), 1);
}

TEST_F(HydraGame, TheDashesMarchTowardsThePointer) {
  point(kDown, {0, 50});
  point(kMove, {58, 50});
  const Image before = look();
  wait(5);
  const Image later = look();
  int inked = 0;
  for (int x = 0; x < 48; ++x) {
    EXPECT_NEAR(later.at(x + 4, 50).a, before.at(x, 50).a, 1) << x;
    inked += static_cast<int>(before.at(x, 50) == kBlue);
  }
  EXPECT_EQ(inked, 24);
}

TEST_F(HydraGame, OnlyALeafLightsUpAndCanBePicked) {
  point(kMove, {70, 20});
  EXPECT_EQ(look().at(70, 20), kWhite);
  cut_both_arms();
  point(kMove, {70, 20});
  EXPECT_EQ(look().at(70, 20), kRed);
  EXPECT_EQ(look().at(130, 20), kWhite);
  point(kMove, {70, 55});
  EXPECT_EQ(look().at(70, 20), kWhite);
  EXPECT_EQ(look().at(70, 55), kWhite);
  drag({70, 55}, {70, 55});
  EXPECT_EQ(states(), "rrr");
  drag({54, 20}, {52, 23});
  EXPECT_THAT(states(), testing::AnyOf("rsr", "rrs"));
}

TEST_F(HydraGame, WhatGrowsBackCanBeCutAndADoubleClickStartsAgain) {
  world_ = World(scene_of(small(u_with("library: ['M 0 0 H 20 V 40 H 0 Z'], sprout_size: 40"))));
  const Image start = look();
  cut_both_arms();
  drag({70, 20}, {70, 20});
  wait(60);
  EXPECT_EQ(states(), "rrg");
  wait(70);
  EXPECT_EQ(states(), "rrr");
  EXPECT_EQ(shown(world_.pose(), "h", "generation"), "1");
  EXPECT_NEAR(pieces()[2]["area"].get<double>(), 20 * 42, 15);
  drag({40, 20}, {100, 20});
  EXPECT_EQ(pieces()[2]["neighbours"], json::array({0, 3}));
  point(kDouble, {5, 5});
  EXPECT_EQ(pieces().size(), 1);
  EXPECT_EQ(look(), start);
}

TEST_F(HydraGame, ACutStopsAMovingPieceAsItIs) {
  cut_both_arms();
  drag({70, 20}, {70, 20});
  drag({40, 40}, {100, 40});
  EXPECT_EQ(states(), "rrrr");
}

TEST_F(HydraGame, TwoPointersDrawTwoLines) {
  point(kDown, {40, 20}, 0);
  point(kDown, {160, 40}, 1);
  point(kMove, {100, 20}, 0);
  point(kMove, {100, 40}, 1);
  point(kUp, {}, 0);
  point(kUp, {}, 1);
  EXPECT_NEAR(pieces().at(1)["area"].get<double>(), 400, 0.1);
  EXPECT_NEAR(pieces().at(2)["area"].get<double>(), 800, 0.1);
}

TEST_F(HydraGame, DraggingABodyBeneathItDrawsNoLine) {
  world_ = World(scene_of(small("{kind: body, id: b, at: [20, 50], radius: 8}, " + u_with(""))));
  point(kDown, {20, 50});
  point(kMove, {180, 50});
  wait(30);
  point(kUp);
  EXPECT_GT(world_.pose().points("b")[0].x, 150);
  EXPECT_EQ(pieces().size(), 1);
}

TEST_F(HydraGame, TheOverlayShowsTheSkeletonAndTheGraph) {
  cut_both_arms();
  sim::View view;
  view.show_physics = true;
  const Image overlaid = look(view);
  EXPECT_LT(overlaid.at(100, 90).r, 160) << "a bone along the bottom of the U";
  EXPECT_LT(overlaid.at(70, 46).b, 200) << "a link from an arm to its seam";
  EXPECT_EQ(overlaid.at(100, 96), kWhite);
}

const char* const kAuto =
    "size: [640, 480]\nobjects: [{kind: hydra, id: h, shape: hydra, speed: 3, auto: {generations: "
    "4}}]";

TEST(HydraAuto, FollowsTheSeedAndStartsAfresh) {
  const Scene scene = scene_of(kAuto);
  const std::string first = shown(pose_at(scene, 0), "h", "pieces");
  EXPECT_NE(shown(pose_at(scene_of(kAuto, {}, {"scene.seed=2"}), 100), "h", "pieces"),
            shown(pose_at(scene, 100), "h", "pieces"));
  sim::Playback playback(scene);
  std::int64_t tick = 0;
  while (shown(playback.pose_at(tick), "h", "generation") != "4") ASSERT_LT(tick += 10, 500);
  while (shown(playback.pose_at(tick), "h", "pieces") != first) ASSERT_LT(tick += 10, 900);
}

TEST(Pinned, AnAutoHydraIsTheSameOnEveryMachine) {
  sim::Playback playback(scene_of(kAuto));
  Hasher hasher;
  for (int tick = 0; tick <= 360; ++tick)
    hasher.add_all(sim::motion_hashes(playback.pose_at(tick)));
  EXPECT_EQ(shown(playback.pose_at(360), "h", "generation"), "4");
  EXPECT_EQ(hasher.value(), 14168130625511477561U);
}

TEST(HydraShapes, ANameOrACharacterIsCentredAndSized) {
  const Image letter = picture(scene_of(small("{kind: hydra, shape: T, size: 80, color: white}")));
  EXPECT_EQ(letter.at(100, 88), kWhite);
  EXPECT_EQ(letter.at(100, 91).a, 0);
  EXPECT_EQ(letter.at(70, 12), kWhite);
  EXPECT_EQ(letter.at(70, 80).a, 0);
  EXPECT_NEAR(covered_area(picture(scene_of(small("{kind: hydra, shape: Cat}")))),
              sim::area_of(sim::hydra::find_drawing("cat")->figure) * 0.15 * 0.15, 3);
  EXPECT_GT(covered_area(picture(scene_of(small("{kind: hydra}")))), 100);
}

TEST(HydraShapes, AFileThatGivesAnotherShapeRestartsALiveWorld) {
  const auto with_bar = [](const std::string& attributes) {
    const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
      return file == "bar.svg" ? "<svg><rect height='9' " + attributes + "/></svg>"
                               : small("{kind: hydra, shape: cat, library: [bar.svg]}");
    };
    return sim::load_scene("h.yaml", {{}, read, 1});
  };
  EXPECT_TRUE(sim::same_motion(with_bar("width='4'"), with_bar("width='4' fill='red'")));
  EXPECT_FALSE(sim::same_motion(with_bar("width='4'"), with_bar("width='5'")));
}

TEST(HydraShapes, WhatIsEmptyOrUnknownIsRefused) {
  const auto refused = [](const std::string& keys) {
    return refusal(small("{kind: hydra, " + keys + "}"));
  };
  EXPECT_THAT(refused("shape: ''"), HasSubstr("the shape is empty"));
  EXPECT_THAT(refused("shape: M 0 0 L 9 9"), HasSubstr("encloses no area"));
  EXPECT_THAT(refused("shape: M 0 0 H 1 V 1 Z"), HasSubstr("too small or too thin"));
  EXPECT_THAT(refused("library: [M 5 5 Z]"), HasSubstr("encloses no area"));
  EXPECT_THAT(refused("shape: M 0 0 L 9"), HasSubstr("expected a number at its end"));
  EXPECT_THAT(refused("shape: octpus"), HasSubstr(R"(did you mean "octopus"?)"));
  EXPECT_THAT(refused("shape: ' '"), HasSubstr("no outline for U+0020"));
  EXPECT_THAT(refused("library: []"), HasSubstr(R"("library" is empty)"));
}

}  // namespace
}  // namespace tendril::test
