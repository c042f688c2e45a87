#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <cmath>

#include "sim/src/assets/diagram.h"
#include "support/src/random.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/levels.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// The player is on line 4, and the level's keys may be given too.
Scene level_with(const std::vector<std::string>& rows, const std::string& player,
                 const std::string& more = "", const std::string& level = "") {
  return scene_of(fmt::format("size: [200, 100]\nobjects:\n- {{kind: level, diagram: d.png, {}}}\n"
                              "- {{kind: player, id: hero, {}}}\n{}",
                              level, player, more),
                  {{"d.png", diagram_of(rows)}, {"sheet.png", stripes({kRed, kBlue, kWhite}, 8)}});
}

// Its top is at y = 48.
const std::vector<std::string> kFloor{"            ", "############"};

// Slow and fast alike.
double any_speed(Random& random) {
  const double share = random.unit();
  return 20 + 7600 * share * share * share;
}

TEST(Player, ItFallsAndThenStandsExactlyOnTheFloor) {
  Game game(level_with(kFloor, "at: [40, -100]"));
  EXPECT_FALSE(game.play(20).supported);
  EXPECT_EQ(game.play(40).at, (Point{40, 28}));
  EXPECT_EQ(shown(game.pose(), "hero", "supported"), "true");
  EXPECT_TRUE(Game(level_with(kFloor, "at: [40, 28]")).play(0).supported);
}

TEST(Player, AnAnalogValueSetsItsSpeed) {
  for (const double value : {0.25, 0.5, 1.0}) {
    Game game(level_with(kFloor, "at: [500, 28], speed: 200"));
    const double from = game.set("left", value).play(10).at.x;
    EXPECT_NEAR(from - game.play(60).at.x, 200 * value, 0.1);
    EXPECT_EQ(game.set("left", 0).play(5).velocity, Point{});
  }
}

TEST(Player, ItJumpsAsHighAsItSaysOnceForEachPressAndNotFromTheAir) {
  Game game(level_with(kFloor, "at: [40, 28], jump: 100"));
  double highest = game.set("jump").play(15).at.y;
  game.set("jump", 0).set("jump");
  for (int i = 0; i < 60; ++i) highest = std::min(highest, game.play().at.y);
  EXPECT_NEAR(highest, 28 - 100, 1);
  EXPECT_TRUE(game.play(10).supported);
  EXPECT_FALSE(game.set("jump", 0).tap("jump").play().supported);
}

TEST(Player, AJumpJustAfterTheEdgeOrJustBeforeLandingCounts) {
  Game late(level_with({"  ", "# "}, "at: [40, 28]"));
  while (late.set("right").play().supported) continue;
  late.play(3);
  EXPECT_LT(late.tap("jump").play().velocity.y, -400);

  Game early(level_with(kFloor, "at: [40, -50]"));
  while (early.play().at.y < 15) continue;
  EXPECT_LT(early.tap("jump").play(6).velocity.y, -300);
}

TEST(Player, ItNeverJittersAgainstAWall) {
  Random random(4);
  for (int round = 0; round < 30; ++round) {
    const double speed = any_speed(random);
    const double start = random.between(130, 145);
    Game game(level_with({"  #", "  #", "  #", "  #", "###"},
                         fmt::format("at: [{}, 172], speed: {}", start, speed)));
    game.set("right");
    double x = start;
    for (int tick = 0; tick < 120; ++tick) {
      if (tick == 55) game.tap("jump");
      const double next = game.play().at.x;
      ASSERT_GE(next, x - 1e-9) << "at " << speed << " px/s, tick " << tick;
      ASSERT_LE(x = next, 146 + 1e-9);
    }
    EXPECT_NEAR(x, 146, 1e-9);
    EXPECT_NEAR(game.play().at.y, 172, 1e-9) << "it caught on the wall at " << speed << " px/s";
  }
}

TEST(Player, ItNeverSnagsBetweenBlocksOrPlatforms) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    std::vector<std::string> rows{"", "", ""};
    for (int i = 0; i < 24; ++i) {
      const bool block = random.chance(0.5);
      rows[0] += "#[] "[random.integer(0, 3)];
      rows[1] += block && random.chance(0.7) ? ' ' : '_';
      rows[2] += block ? '#' : ' ';
    }
    const double speed = any_speed(random);
    const double height = round % 3 == 0 ? 48 : random.between(4, 48);  // 48 rubs the ceiling
    Game game(level_with(rows, fmt::format("at: [40, {}], size: [{}, {}], speed: {}",
                                           96 - height / 2, random.between(4, 60), height, speed)));
    sim::PlayerState now = game.set("right").play(4);
    for (int tick = 0; tick < 150 && now.at.x < 1700; ++tick) {
      now = game.play();
      ASSERT_NEAR(now.velocity.x, speed, 0.01) << "round " << round << " at x = " << now.at.x;
      ASSERT_NEAR(now.at.y, 96 - height / 2, 1e-6);
      ASSERT_TRUE(now.supported);
    }
  }
}

TEST(Player, ItNeverFallsThroughAPlatform) {
  Random random(6);
  for (int round = 0; round < 40; ++round) {
    const double height = round % 2 == 0 ? 2 : random.between(2, 60);
    const double gravity = random.between(2e4, 1e5);
    Game game(level_with(
        {"_"}, fmt::format("at: [40, {}], size: [9, {}]", random.between(-2500, 0), height),
        fmt::format("physics: {{gravity: [0, {}]}}", gravity),
        round % 4 < 2 ? "one_way: true" : ""));
    const sim::PlayerState end = game.play(50);
    ASSERT_NEAR(end.at.y, 48 - height / 2, 1e-6) << "round " << round;
    ASSERT_TRUE(end.supported);
  }
}

TEST(Player, NoPlayTakesItIntoAWall) {
  Random random(7);
  const std::vector<std::string> rows{"#######", "#   ] #", "# _[ _#", "#]  _ #", "#######"};
  const sim::Colliders walls = sim::read_diagram(diagram_of(rows), {});
  for (int round = 0; round < 8; ++round) {
    Game game(level_with(rows, fmt::format("at: [120, 72], speed: {}", any_speed(random)),
                         "- {kind: body, at: [360, 120], radius: 12, mass: 30, bounce: 1}"));
    for (int tick = 0; tick < 300; ++tick) {
      const char* action = std::array{"left", "right", "jump"}[random.integer(0, 2)];
      if (random.chance(0.3)) game.set(action, random.integer(0, 2) / 2.0);
      const Point at = game.play().at;
      const Bounds box = Bounds{at - Point{14, 20}, at + Point{14, 20}}.grown(-0.01);
      for (const auto& boxes : {walls.blocks, walls.platforms}) {
        for (const Bounds& wall : boxes) ASSERT_FALSE(box.touches(wall)) << round << ", " << tick;
      }
    }
  }
}

TEST(Player, OnlyAOneWayPlatformLetsItUpFromBelow) {
  const auto height_after_a_jump = [](const std::string& level) {
    return Game(level_with({"_", " ", "#"}, "at: [40, 76]", "", level)).tap("jump").play(90).at.y;
  };
  EXPECT_NEAR(height_after_a_jump(""), 76, 1e-9);
  EXPECT_NEAR(height_after_a_jump("one_way: true"), 28, 1e-9);
}

TEST(Player, StartingInsideAWallIsAnErrorWithItsLineAndACure) {
  EXPECT_THAT(refusal_of([] { level_with(kFloor, "at: [40, 29]"); }),
              AllOf(HasSubstr("cave.yaml:4:"), HasSubstr("inside a wall"), HasSubstr("[40, 28]")));
}

TEST(Player, TooManyAreRefusedByName) {
  std::string others;
  for (int i = 1; i < 64; ++i) others += fmt::format("- {{kind: player, at: [{}, 0]}}\n", 40 * i);
  EXPECT_NO_THROW(level_with(kFloor, "", others));
  EXPECT_THAT(refusal_of([&] { level_with(kFloor, "", others + "- {kind: player}"); }),
              AllOf(HasSubstr("cave.yaml:68:"), HasSubstr("64 players")));
}

TEST(Player, ItPushesACrateAndBearsAHeavyOne) {
  const std::string crate = "- {kind: body, id: crate, path: M -15 -15 H 15 V 15 H -15 Z, ";
  Game pushing(level_with(kFloor, "at: [40, 28]", crate + "at: [100, 32]}"));
  EXPECT_GT(pushing.set("right").play(90).at.x, 250);
  EXPECT_NEAR(pushing.pose().points("crate")[0].x, pushing.play(0).at.x + 29, 3);

  Game bearing(level_with(kFloor, "at: [40, 28]", crate + "at: [40, -8], mass: 50, turns: false}"));
  EXPECT_NEAR(bearing.play(120).at.y, 28, 0.01);
  EXPECT_NEAR(bearing.pose().points("crate")[0].y, -7, 1);
}

TEST(Player, ItStandsStillOnASlopeAndWalksUpIt) {
  Game game(level_with(kFloor, "at: [60, 28]",
                       "- {kind: body, static: true, path: M 100 48 L 700 -252 V 48 Z}"));
  EXPECT_LT(game.set("right").play(70).at.y, -60);
  const Point stopped = game.set("right", 0).play(30).at;
  EXPECT_THAT(game.play(60).at, IsNear(stopped, 0.5));
  EXPECT_TRUE(game.play().supported);
}

TEST(Player, ItSwingsOnARopeAndLeapsFromIt) {
  for (const char* joint : {"hinge", "rope"}) {
    Game game(level_with(
        {"     ", "#    "}, "at: [40, 28]",
        fmt::format("- {{kind: tentacle, id: r, from: [130, -220], length: 230, joint: {}}}",
                    joint)));
    game.set("right").set("grab").play(25);
    EXPECT_EQ(shown(game.pose(), "hero", "holding"), R"("r")");
    game.set("right", 0);
    Bounds swing;
    for (int tick = 0; tick < 60; ++tick) {
      const Point at = game.play().at;
      swing.add(at);
      ASSERT_LT(distance(at - Point{0, 20}, {130, -220}), 230 + 8) << joint << " " << tick;
    }
    EXPECT_GT(swing.high.x, 220) << joint;
    const sim::PlayerState leaping = game.tap("jump").play(3);
    EXPECT_FALSE(leaping.holding);
    EXPECT_LT(leaping.velocity.y, -250);
  }
}

TEST(Player, ItHangsOnlyWhileGrabIsHeldAndPassesRopesOtherwise) {
  const std::string rope = "- {kind: tentacle, id: r, from: [100, -200], length: 240}";
  Game walking(level_with(kFloor, "at: [40, 28]", rope));
  EXPECT_NEAR(walking.set("right").play(60).velocity.x, 260, 0.01);
  EXPECT_THAT(walking.pose().points("r").back(), IsNear({100, 40}, 1));

  Game hanging(level_with(kFloor, "at: [110, -100]", rope));
  EXPECT_LT(hanging.set("grab").play(120).at.y, -80);
  EXPECT_TRUE(hanging.set("grab", 0).play(60).supported);
}

TEST(Player, ItWearsTheFrameForWhatItDoesAndTheCameraFollows) {
  Game game(level_with(kFloor,
                       "at: [400, 28], sprite: {texture: sheet.png, grid: [3, 1], run: 1, jump: 2}",
                       "camera: hero"));
  const auto worn = [&] { return render(sim::draw_frame(game.pose())).at(100, 50); };
  EXPECT_EQ(worn(), kRed);
  game.set("right").play(30);
  EXPECT_EQ(worn(), kBlue);
  game.tap("jump").play(40);
  EXPECT_EQ(worn(), kWhite);
  EXPECT_THAT(refusal_of([] { level_with(kFloor, "sprite: {texture: sheet.png, run: [0, 1]}"); }),
              HasSubstr("there is no frame 1"));
}

}  // namespace
}  // namespace tendril::test
