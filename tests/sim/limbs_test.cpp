// Tentacles that reach, grow on other things, are cut, and wear the looks of other kinds.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "sim/src/geometry/angles.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using ::testing::HasSubstr;
using Line = std::vector<Point>;

Scene world(const std::string& objects, const std::string& input = "") {
  return scene_of(fmt::format("size: [800, 600]\nobjects: [{}]\ntests: [{{name: a, input: [{}]}}]",
                              objects, input));
}

std::vector<Line> pieces_of(const Pose& pose, const std::string& id) {
  std::vector<Line> pieces;
  const nlohmann::ordered_json objects = sim::inspect_objects(pose);
  for (const auto& piece : objects[id]["pieces"]) {
    pieces.emplace_back();
    for (const auto& point : piece["points"]) pieces.back().push_back({point[0], point[1]});
  }
  return pieces;
}

// In degrees, from one link to the next.
double sharpest_bend(const Line& line) {
  double most = 0;
  for (std::size_t i = 2; i < line.size(); ++i) {
    const Point a = line[i - 1] - line[i - 2];
    const Point b = line[i] - line[i - 1];
    most = std::max(most, std::abs(sim::to_degrees(std::atan2(cross(a, b), dot(a, b)))));
  }
  return most;
}

constexpr const char* kArm =
    "kind: tentacle, id: t, from: [400, 300], angle: -90, length: 240, links: 20";

TEST(Reach, TouchesEveryPointInRangeAlongASmoothCurve) {
  for (const char* keys : {"stiffness: 1.5, curl: 200", "joint: rope", "joint: elastic"}) {
    for (const double px : {50, 100, 160, 200}) {
      for (int degrees = 0; degrees < 360; degrees += 45) {
        const Point goal = Point{400, 300} + sim::direction(degrees) * px;
        const Line line =
            pose_at(world(fmt::format("{{{}, {}, reach: [{}, {}]}}", kArm, keys, goal.x, goal.y)),
                    150)
                .points("t");
        EXPECT_THAT(line.back(), IsNear(goal, 4)) << keys << " " << px << " " << degrees;
        EXPECT_LT(sharpest_bend(line), 50) << keys << " " << px << " " << degrees;
      }
    }
  }
}

TEST(Reach, PointsAtWhatIsTooFar) {
  for (const Point goal : {Point{900, 300}, Point{-200, 500}, Point{400, -900}}) {
    const Line line =
        pose_at(world(fmt::format("{{{}, reach: [{}, {}]}}", kArm, goal.x, goal.y)), 150)
            .points("t");
    EXPECT_GT(
        dot(sim::unit_or(line.back() - line.end()[-3], {}), sim::unit_or(goal - line.back(), {})),
        0.9);
    EXPECT_GT(distance(line.front(), line.back()), 205);
  }
}

TEST(Reach, KeepsItsSwayFollowsAnObjectAndRelaxesWhenThatLeaves) {
  const std::string arm = std::string(kArm) + ", stiffness: 1.5, curl: 200, sway: 15";
  const Scene scene = world(
      "{" + arm +
      ", reach: {for: fly, within: 300}}, {kind: shape, id: fly, radius: 2, "
      "at: {keys: {0: [550, 250], 4: [550, 250], 6: [300, 200], 7: [300, 200], 7.1: [0, 900]}}}");
  EXPECT_THAT(pose_at(scene, 120).points("t").back(), IsNear({550, 250}, 4));
  EXPECT_THAT(pose_at(scene, 220).points("t").back(), IsNear({550, 250}, 4));
  EXPECT_GT(distance(pose_at(scene, 120).points("t")[10], pose_at(scene, 220).points("t")[10]), 5);
  EXPECT_THAT(pose_at(scene, 420).points("t").back(), IsNear({300, 200}, 4));
  EXPECT_THAT(pose_at(scene, 700).points("t").back(),
              IsNear(pose_at(world("{" + arm + "}"), 700).points("t").back(), 1));
}

TEST(Reach, TouchesABodyWithoutShovingItAndFollowsThePointer) {
  const Scene scene = scene_of(small(
      fmt::format("{{{}, reach: b}}, {{kind: body, id: b, at: [550, 300], radius: 30}}", kArm)));
  EXPECT_THAT(pose_at(scene, 150).points("t").back(), IsNear({520, 300}, 3));
  EXPECT_EQ(pose_at(scene, 150).points("b")[0], (Point{550, 300}));
  const Scene pointed = world(fmt::format("{{{}, stiffness: 1, reach: pointer}}", kArm),
                              "{tick: 30, pointer: move, at: [250, 250]}");
  EXPECT_THAT(pose_at(pointed, 30).points("t").back(), IsNear({400, 60}, 0.1));
  EXPECT_THAT(pose_at(pointed, 180).points("t").back(), IsNear({250, 250}, 3));
}

TEST(Reach, WhatItGoesByIsMotion) {
  const std::string objects =
      fmt::format("{{{}, reach: fly}}, {{kind: shape, id: fly, radius: 2, at: [5, 5]}}", kArm);
  EXPECT_FALSE(
      sim::same_motion(scene_of(small(objects)), scene_of(small(objects), {}, {"fly.at=[9,9]"})));
}

TEST(Grab, CurvesToItsPreyAndEasesBackWhenItLetsGo) {
  const std::string arm = std::string(kArm) + ", stiffness: 1.5, curl: 200";
  sim::Playback playback(
      world("{" + arm +
            ", grab: {body: b, within: 300}}, {kind: body, id: b, static: true, at: [560, 260]}"),
      {{120, PointerInput{PointerInput::Phase::kDown, {400, 295}}},
       {121, PointerInput{PointerInput::Phase::kUp}}});
  Point tip = playback.pose_at(0).points("t").back();
  const Point at_rest = tip;
  for (int tick = 1; tick <= 400; ++tick) {
    const Line line = playback.pose_at(tick).points("t");
    ASSERT_LT(sharpest_bend(line), 45) << tick;
    ASSERT_LT(distance(std::exchange(tip, line.back()), line.back()), 12) << tick;
    if (tick != 119) continue;
    EXPECT_EQ(shown(playback.pose_at(tick), "t", "holding"), R"("b")");
  }
  EXPECT_THAT(tip, IsNear(at_rest, 1));
}

TEST(Ends, MayBeAnywhereOnABodyWhichTheyThenTurn) {
  const Scene scene = world(
      "{kind: body, id: b, at: [400, 200], angle: 90, drag: 3, path: M -50 -5 H 50 V 5 H -50 Z}, "
      "{kind: tentacle, id: t, from: [400, 100], to: {body: b, at: [50, 0]}}");
  EXPECT_THAT(pose_at(scene, 0).points("t").back(), IsNear({400, 250}, 1e-9));
  const Scene tilted = world(
      "{kind: body, id: b, at: [400, 200], drag: 3, path: M -50 -5 H 50 V 5 H -50 Z}, "
      "{kind: tentacle, id: t, from: [450, 100], to: {body: b, at: [50, 0]}}");
  EXPECT_THAT(pose_at(tilted, 400).points("b")[0], IsNear({450, 250}, 1));
}

TEST(Ends, ArmsTurnWithTheirHeadAndFaceItsWay) {
  const std::string arm =
      "{kind: tentacle, id: t, from: {body: h, at: [20, 0]}, angle: 0, length: 100, stiffness: "
      "3}, ";
  const Scene turning = world(
      arm + "{kind: body, id: h, static: true, at: [400, 300], angle: {keys: {0: 0, 1: 90}}}");
  EXPECT_THAT(pose_at(turning, 150).points("t").back(), IsNear({400, 420}, 1));
  const Scene mirrored = world(
      arm +
      "{kind: mover, id: h, route: M 400 300 H 300, repeat: bounce, speed: 20, mirror: true}");
  EXPECT_THAT(pose_at(mirrored, 180).points("t").back(), IsNear({220, 300}, 2));
}

TEST(Ends, EightArmsLeaveAFreeHeadWhereItIs) {
  std::string objects = "{kind: body, id: h, at: [0, 0], radius: 30}";
  for (int i = 0; i < 8; ++i) {
    const Point at = sim::direction(45 * i) * 25;
    objects += fmt::format(
        ", {{kind: tentacle, id: a{}, from: {{body: h, at: [{}, {}]}}, angle: {}, stiffness: 2, "
        "curl: 200, damping: 0}}",
        i, at.x, at.y, 45 * i);
  }
  const Scene scene = scene_of(small(objects));
  EXPECT_THAT(pose_at(scene, 300).points("h")[0], IsNear({0, 0}, 0.1));
  EXPECT_THAT(pose_at(scene, 300).points("a3").back(),
              IsNear(pose_at(scene, 0).points("a3").back(), 0.1));
}

TEST(Ends, ABranchHangsOnItsParentWhereverThatIsListed) {
  const Scene scene = world(
      "{kind: tentacle, id: twig, from: {tentacle: line, along: 0.5}, to: b, length: 100}, "
      "{kind: tentacle, id: line, from: [100, 100], to: [700, 100], length: 680, links: 20}, "
      "{kind: body, id: b, at: [400, 300], mass: 100, drag: 2}");
  const Pose pose = pose_at(scene, 200);
  EXPECT_THAT(pose.points("twig").front(), IsNear(pose.points("line")[10], 0.01));
  EXPECT_THAT(pose.points("b")[0], IsNear({400, 360}, 1));
}

TEST(Ends, MistakesAreNamed) {
  const auto refused = [](const std::string& from) {
    return refusal(small("{kind: tentacle, id: a, from: " + from +
                         "}, {kind: body, id: b}, {kind: tentacle, id: c, from: {tentacle: a}}"));
  };
  EXPECT_THAT(refused("{tentacle: c}"), HasSubstr("itself hangs on this one"));
  EXPECT_THAT(refused("{tentacle: a}"), HasSubstr("itself hangs on this one"));
  EXPECT_THAT(refused("{tentacle: b}"), HasSubstr("is a body"));
  EXPECT_THAT(refused("{body: c}"), HasSubstr("needs a body"));
  EXPECT_THAT(refused("{body: b, along: 1}"), HasSubstr("does not go with"));
  EXPECT_THAT(refused("{at: [1, 2]}"), HasSubstr(R"(needs "body" or "tentacle")"));
  EXPECT_THAT(refused("{body: b, att: [1, 2]}"), HasSubstr(R"(did you mean "at"?)"));
  EXPECT_THAT(refused("[0, 0], to: b, reach: b"), HasSubstr("only a free tip"));
}

TEST(Via, ThreadsARopeOverAPulley) {
  const Scene scene = world(
      "{kind: body, static: true, at: [400, 100], radius: 44, friction: 0}, "
      "{kind: body, id: light, at: [350, 400], mass: 10}, {kind: body, id: heavy, at: [450, 400], "
      "mass: 30}, "
      "{kind: tentacle, from: light, to: heavy, via: M 350 100 A 50 50 0 0 1 450 100, links: 100, "
      "damping: 0}");
  // Half of gravity, for half a second.
  EXPECT_NEAR(pose_at(scene, 30).points("heavy")[0].y, 400 + 56, 3);
  EXPECT_NEAR(pose_at(scene, 30).points("light")[0].y, 400 - 56, 3);
}

constexpr const char* kLamp =
    "{kind: body, id: b, at: [400, 400]}, {kind: tentacle, id: t, from: [400, 100], to: b, links: "
    "10";
constexpr const char* kSwipe =
    "{tick: 5, pointer: down, at: [300, 205]}, {tick: 6, pointer: up, at: [500, 205], over: 3}";

TEST(Cutting, ASwipePartsARopeWhereItCrosses) {
  const Scene scene = world(std::string(kLamp) + ", cuttable: true}", kSwipe);
  EXPECT_EQ(pieces_of(pose_at(scene, 5), "t").size(), 1);
  const Pose pose = pose_at(scene, 40);
  const std::vector<Line> pieces = pieces_of(pose, "t");
  ASSERT_EQ(pieces.size(), 2);
  EXPECT_EQ(pieces[0], pose.points("t"));
  EXPECT_THAT(pieces[0].back(), IsNear({400, 205}, 0.5));
  EXPECT_NEAR(length_of(pieces[1]), 195, 0.5);
  EXPECT_THAT(pieces[1].back(), IsNear(pose.points("b")[0], 0.01));
  EXPECT_GT(pose.points("b")[0].y, 500);
}

TEST(Cutting, NeedsACuttableRopeAndAFreePointerThatIsDown) {
  const std::string cuttable = std::string(kLamp) + ", cuttable: true}";
  for (const Scene& scene :
       {world(std::string(kLamp) + "}", kSwipe),
        world(cuttable,
              "{tick: 5, pointer: move, at: [300, 205]}, {tick: 6, pointer: move, at: [500, 205]}"),
        world(cuttable,
              "{tick: 5, pointer: down, at: [390, 205]}, {tick: 6, pointer: up, at: [500, 205], "
              "over: 3}")}) {
    EXPECT_EQ(pieces_of(pose_at(scene, 20), "t").size(), 1);
  }
}

TEST(Cutting, BothPiecesKeepTheirLooks) {
  for (const char* technique : {"mesh", "canvas"}) {
    for (const char* look : {"gradient: [red, white, blue]", "texture: s.png, period: 50",
                             "texture: s.png, gradient: [white, gray], taper_texture: true"}) {
      const Scene scene = scene_of(
          small(fmt::format("{{kind: tentacle, id: t, from: [10, 50], to: [190, 50], links: 12, "
                            "width: [40, 20], cuttable: true, technique: {}, {}}}",
                            technique, look),
                "tests: [{name: a, input: [{tick: 0, pointer: down, at: [77.5, 0]}, {tick: 1, "
                "pointer: up, at: [77.5, 99]}]}]"),
          {{"s.png",
            stripes({kBlack, Color{90, 90, 90}, Color{170, 170, 170}, Color{90, 90, 90}}, 1, 1)}});
      ASSERT_EQ(pieces_of(pose_at(scene, 3), "t").size(), 2);
      const Image whole = picture(scene, 0);
      const Image cut = picture(scene, 3);
      for (int x = 12; x < 188; ++x) {
        if (std::abs(x - 77) < 2) continue;
        ASSERT_NEAR(cut.at(x, 50).g, whole.at(x, 50).g, 10) << technique << " " << look << " " << x;
      }
      EXPECT_NEAR(covered_area(cut), covered_area(whole), 25) << technique << " " << look;
    }
  }
}

TEST(Snapping, HappensJustPastTheWeightThatItNames) {
  const auto pieces = [](double kg) {
    return pieces_of(pose_at(world(fmt::format(
                                 "{{kind: body, id: b, at: [400, 400], mass: {}}}, "
                                 "{{kind: tentacle, id: t, from: [400, 100], to: b, snaps_at: 40}}",
                                 kg)),
                             120),
                     "t")
        .size();
  };
  EXPECT_EQ(pieces(39), 1);
  EXPECT_EQ(pieces(41), 2);
  EXPECT_EQ(pieces(4000), 2);
}

class Looks : public ::testing::TestWithParam<std::string> {
 protected:
  static Image drawn(const std::string& keys, const Image& texture = stripes({kWhite}, 8),
                     const std::string& more = "") {
    return picture(scene_of(small("{kind: tentacle, from: [20, 50], to: [180, 50], technique: " +
                                      GetParam() + ", " + keys + "}",
                                  more),
                            {{"s.png", texture}}));
  }
};
INSTANTIATE_TEST_SUITE_P(Tentacle, Looks, ::testing::Values("mesh", "canvas"));

TEST_P(Looks, AGradientAndATintMultiplyATextureOrAColour) {
  const Color middle =
      drawn("width: 20, texture: s.png, gradient: [white, black], tint: '#ff8000'").at(100, 50);
  EXPECT_NEAR(middle.r, 127, 2);
  EXPECT_NEAR(middle.g, 64, 2);
  EXPECT_EQ(middle.b, 0);
  EXPECT_EQ(drawn("width: 20, color: white, tint: red").at(100, 50), kRed);
}

TEST_P(Looks, MirrorFlipsTheTextureAcrossTheBody) {
  Image sides({4, 8}, kRed);
  for (int i = 0; i < 16; ++i) sides.at(i % 4, 4 + i / 4) = kBlue;
  EXPECT_EQ(drawn("width: 40, texture: s.png", sides).at(100, 35), kRed);
  EXPECT_EQ(drawn("width: 40, texture: s.png, mirror: true", sides).at(100, 35), kBlue);
}

TEST_P(Looks, ATaperedTextureRepeatsOnceForEachWidth) {
  const Image image = drawn("width: [40, 10], texture: s.png, taper_texture: true",
                            stripes({kBlack, kWhite}, 16, 32));
  double last_x = 0;
  int count = 0;
  for (int x = 22; x < 178; ++x) {
    if (image.at(x - 1, 50).r >= 128 || image.at(x, 50).r < 128) continue;
    if (count++ > 0) {
      EXPECT_NEAR(x - last_x, 40 - 30 * ((x + last_x) / 2 - 20) / 160, 2) << x;
    }
    last_x = x;
  }
  EXPECT_EQ(count, 7);
}

TEST_P(Looks, ARimShowsOnOneSideAndAGlowAllRound) {
  for (const char* look : {"color: blue", "texture: s.png, tint: blue"}) {
    const Image image = drawn(std::string("width: 20, rim: {color: red, offset: [0, 4]}, ") + look);
    EXPECT_EQ(image.at(100, 62), kRed);
    EXPECT_EQ(image.at(100, 58), kBlue);
    EXPECT_EQ(image.at(100, 38).a, 0);
  }
  const Image lit = drawn("width: 20, color: black, glow: blue");
  EXPECT_GT(lit.at(100, 35).a, lit.at(100, 25).a);
  EXPECT_GT(lit.at(100, 25).a, 0);
  EXPECT_EQ(lit.at(100, 35).a, lit.at(100, 64).a);
  EXPECT_NEAR(lit.at(194, 50).a, lit.at(100, 64).a, 6);
  EXPECT_EQ(lit.at(100, 15).a, 0);
}

TEST(Tentacle, AtADepthItIsDrawnAndTakenWhereItShows) {
  const Scene scene =
      scene_of(small("{kind: tentacle, id: t, from: [100, 10], length: 80, color: red, depth: 0.5}",
                     "camera: {at: [160, 50]}\ntests: [{name: a, input: [{tick: 0, pointer: down, "
                     "at: [130, 90]}, {tick: 1, pointer: move, at: [170, 60]}]}]"));
  EXPECT_EQ(picture(scene).at(70, 50), kRed);
  EXPECT_THAT(pose_at(scene, 30).points("t").back(), IsNear({140, 60}, 1));
}

}  // namespace
}  // namespace tendril::test
