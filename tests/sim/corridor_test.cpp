// Triggers, movers and corridors.

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include "authoring/src/inspect/inspection.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/levels.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// The floor of high.png is at y = 48, and that of low.png at 96. The objects start on line 4.
Scene scene_with(const std::string& objects, const std::string& player = "at: [40, 28]") {
  return scene_of(
      "size: [200, 100]\nobjects:\n- {kind: player, id: hero, " + player + "}\n" + objects,
      {{"high.png", diagram_of({"        ", "########", "########"})},
       {"low.png", diagram_of({"    ", "    ", "####"})}});
}

const std::string kFloor = "- {kind: level, diagram: high.png}\n";
const std::string kCorridors =
    R"(- {kind: level, id: a, corridor: hall, diagram: high.png, color: red}
- {kind: level, id: b, corridor: cellar, diagram: low.png, color: blue}
- {kind: body, id: ball, corridor: cellar, at: [250, 0], radius: 10}
- {kind: trigger, id: down, corridor: hall, rect: [150, 0, 20, 96], enter: cellar, send: [160, 76]}
- {kind: trigger, id: up, corridor: cellar, rect: [150, 0, 20, 96], enter: hall, send: [160, 28]}
)";

TEST(Pinned, TheDungeonsPlayThroughEndsTheSameOnEveryMachine) {
  const Scene dungeon = Scene::load(source_dir() / "scenes/dungeon.yaml");
  const Pose end = pose_at(dungeon, sim::tests_of(dungeon).front().snapshots.back());
  EXPECT_EQ(shown(end, "exit", "fired"), "1");
  Hasher hasher;
  hasher.add_all(sim::motion_hashes(end));
  EXPECT_EQ(hasher.value(), 15771783560769031949U);
}

TEST(Mover, ItFollowsItsRouteAndThenStopsLoopsOrTurnsBack) {
  const auto at = [](const char* keys, int tick) {
    const std::string mover = fmt::format("{{kind: mover, id: m, speed: 60, {}}}", keys);
    return pose_at(scene_of(small(mover)), tick).points("m")[0];
  };
  EXPECT_THAT(at("route: M 0 0 H 30 V 40", 50), IsNear({30, 20}, 1e-9));
  EXPECT_THAT(at("route: M 0 0 H 30 V 40, repeat: once", 80), IsNear({30, 40}, 1e-9));
  EXPECT_THAT(at("route: M 0 0 H 30 V 40, repeat: loop", 80), IsNear({10, 0}, 1e-9));
  EXPECT_THAT(at("route: M 0 0 H 30 V 40, repeat: bounce", 80), IsNear({30, 30}, 1e-9));
  for (const char* ring : {"route: M 0 0 H 30 V 40 Z", "route: M 0 0 H 30 V 40 L 0 0"}) {
    EXPECT_THAT(at(ring, 95), IsNear({15, 20}, 1e-9));
  }
  EXPECT_THAT(refusal(small("{kind: mover, route: M 0 0 H 9 M 5 5 V 9}")), HasSubstr("one line"));
  EXPECT_THAT(refusal(small("{kind: mover, route: M 5 5}")), HasSubstr("one line"));
}

TEST(Mover, ItCarriesAPlayerThereAndBack) {
  for (const char* route : {"M 40 58 H 240", "M 40 58 V -142", "M 40 58 l 120 160"}) {
    Game game(scene_with(fmt::format(
        "- {{kind: mover, id: m, route: {}, path: M -40 -10 H 40 V 10 H -40 Z}}", route)));
    for (int turn = 0; turn < 4; ++turn) {
      const sim::PlayerState rider = game.play(turn == 0 ? 60 : 100);
      EXPECT_THAT(rider.at - game.pose().points("m")[0], IsNear({0, -30}, 1)) << route;
      EXPECT_TRUE(rider.supported) << route;
    }
  }
}

TEST(Mover, ARiderStaysOnALiftThatStopsShortAndOnAnAnimatedBody) {
  for (const char* lift :
       {"kind: mover, route: M 40 58 V -142, speed: 400, repeat: once",
        "kind: body, static: true, at: {keys: {0: [40, 58], 0.3: [90, -40], 0.6: [0, 58]}}"}) {
    Game game(scene_with(fmt::format("- {{{}, id: m, path: M -40 -10 H 40 V 10 H -40 Z}}", lift)));
    for (int tick = 0; tick < 60; ++tick) {
      const sim::PlayerState rider = game.play(tick > 0 ? 1 : 0);
      ASSERT_THAT(rider.at - game.pose().points("m")[0], IsNear({0, -30}, 1)) << lift << tick;
      ASSERT_TRUE(rider.supported) << lift << tick;
    }
  }
}

TEST(Trigger, TheWaterStartsTheSharkAndItsTouchSendsThePlayerBack) {
  Game game(scene_with(kFloor + R"(- {kind: mover, id: shark, route: M 600 30 H 100, radius: 15}
- {kind: trigger, id: water, rect: [200, 0, 400, 48], start: shark}
- {kind: trigger, id: bite, touching: shark, send: [40, 28], reset: shark})"));
  game.play(60);
  EXPECT_EQ(shown(game.pose(), "shark", "at"), "[600,30]");
  while (game.set("right").play().at.x < 186) continue;
  game.set("right", 0).play(60);
  EXPECT_EQ(shown(game.pose(), "shark", "at"), "[480,30]");
  EXPECT_EQ(game.play(150).at, (Point{40, 28}));
  EXPECT_EQ(shown(game.pose(), "shark", "at"), "[600,30]");
  EXPECT_EQ(shown(game.pose(), "water", "fired"), "1");
  EXPECT_EQ(shown(game.pose(), "bite", "fired"), "1");
}

TEST(Trigger, ItFiresOnEachEntryHoweverFastUnlessOnlyOnce) {
  Game game(scene_with(kFloor + R"(- {kind: trigger, id: each, rect: [300, 0, 0, 48]}
- {kind: trigger, id: first, rect: [300, 0, 0, 48], once: true}
- {kind: trigger, id: overhead, rect: [300, -20, 50, 20]})",
                       "at: [40, 44], size: [8, 8], speed: 5000"));
  game.set("right").play(6);
  game.set("right", 0).play(5);
  game.set("left").play(6);
  EXPECT_EQ(shown(game.pose(), "each", "fired"), "2");
  EXPECT_EQ(shown(game.pose(), "first", "fired"), "1");
  EXPECT_EQ(shown(game.pose(), "overhead", "fired"), "0");
}

TEST(Trigger, APressStartsTheAnimationsOfWhatItNames) {
  Game game(scene_with(kFloor + R"(- {kind: shape, id: a, radius: {keys: {0: 10, 1: 20}}}
- {kind: shape, id: b, radius: {keys: {0: 30, 1: 40}}}
- {kind: trigger, rect: [0, 0, 80, 48], action: grab, start: [a, b]})"));
  game.play(100);
  EXPECT_EQ(shown(game.pose(), "a", "radius"), "10");
  game.tap("grab").play(31);
  EXPECT_EQ(shown(game.pose(), "a", "radius"), "15");
  EXPECT_EQ(shown(game.pose(), "b", "radius"), "35");
}

TEST(Corridor, OnlyTheActiveOneIsDrawnSteppedAndWalkedOn) {
  Game game(scene_with(kCorridors));
  const auto ground = [&] { return render(sim::draw_frame(game.pose())).at(100, 98); };
  EXPECT_EQ(game.play(60).at, (Point{40, 28}));
  EXPECT_EQ(ground(), kRed);
  EXPECT_EQ(shown(game.pose(), "ball", "at"), "[250,0]");
  EXPECT_EQ(shown(game.pose(), "b", "active"), "false");

  while (game.set("right").play().at.y < 50) continue;
  EXPECT_EQ(game.set("right", 0).play(90).at, (Point{160, 76}));
  EXPECT_EQ(ground(), kBlue);
  EXPECT_THAT(game.pose().points("ball")[0], IsNear({250, 86}, 0.5));
  EXPECT_EQ(shown(game.pose(), "up", "fired"), "0") << "it arrived there, and did not walk in";

  game.set("left").play(20);
  game.set("left", 0).set("right").play(25);
  EXPECT_EQ(shown(game.pose(), "a", "active"), "true");
  EXPECT_EQ(shown(game.pose(), "down", "fired"), "1");
}

TEST(Corridor, TheSceneMayNameTheFirstAndConfineTheCameraToItsDiagram) {
  Game game(scene_with(kCorridors + "corridor: cellar\ncamera: {follow: hero, confined: true}",
                       "at: [300, 76]"));
  EXPECT_TRUE(game.play(0).supported);
  EXPECT_EQ(sim::world_to_picture(game.pose(), {})({320, 126}), (Point{200, 100}));
  EXPECT_FALSE(Game(scene_with(kCorridors + "corridor: cellar")).play(0).supported);
}

TEST(Corridor, MistakesAreNamedWithTheirLines) {
  const auto refused = [](const std::string& object) {
    return refusal_of([&] { scene_with(kCorridors + object); });
  };
  EXPECT_THAT(refused("- {kind: sky, corridor: celar}"),
              AllOf(HasSubstr("cave.yaml:9:"), HasSubstr(R"(did you mean "cellar")")));
  EXPECT_THAT(refused("- {kind: trigger, rect: [0, 0, 9, 9], enter: hall, send: [40, 76]}"),
              AllOf(HasSubstr("cave.yaml:9:"), HasSubstr(R"(inside a wall of "a")")));
  EXPECT_THAT(refused("- {kind: trigger, start: ball}"), HasSubstr(R"(needs "rect")"));
  EXPECT_THAT(refusal(small("{kind: trigger, rect: [0, 0, 9, 9]}")), HasSubstr("only a player"));
}

TEST(Level, RepaintingItsCollidersChangesTheMotionAndItsDecorationDoesNot) {
  const auto painted = [](const Image& diagram) {
    return scene_of(small("{kind: level, diagram: d.png}, {kind: player}"), {{"d.png", diagram}});
  };
  Image decorated = diagram_of({"  ", "##"});
  paint(decorated, {20, 20, 9, 9}, kRed);
  EXPECT_TRUE(sim::same_motion(painted(diagram_of({"  ", "##"})), painted(decorated)));
  EXPECT_FALSE(sim::same_motion(painted(diagram_of({"  ", "#["})), painted(decorated)));
}

}  // namespace
}  // namespace tendril::test
