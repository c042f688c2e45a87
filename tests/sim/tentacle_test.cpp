#include <algorithm>
#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "support/src/random.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using Phase = PointerInput::Phase;

class EitherTechnique : public ::testing::TestWithParam<std::string> {
 protected:
  static Image drawn(const std::string& keys, const Files& images = {}) {
    return picture(
        scene_of(small("{kind: tentacle, technique: " + GetParam() + ", " + keys + "}"), images));
  }
};
INSTANTIATE_TEST_SUITE_P(Tentacle, EitherTechnique, ::testing::Values("mesh", "canvas"));

TEST_P(EitherTechnique, AStraightBodyCoversItsLengthTimesItsWidth) {
  EXPECT_EQ(covered_area(drawn("from: [50, 50], to: [150, 50], width: 20")), 2000);
  EXPECT_NEAR(covered_area(drawn("from: [50, 20], to: [130, 80], width: 20")), 2000, 2);
  EXPECT_NEAR(covered_area(drawn("from: [50, 50], to: [150, 50], width: [30, 10]")), 2000, 2);
}

TEST_P(EitherTechnique, RoundEndsAddADisc) {
  EXPECT_NEAR(covered_area(drawn("from: [50, 50], to: [150, 50], width: 20, ends: round")), 2314,
              6);
}

TEST_P(EitherTechnique, BlackToWhiteIsMidGreyInTheMiddle) {
  const Image image =
      drawn("from: [0.5, 50], to: [200.5, 50], width: 20, gradient: [black, white]");
  EXPECT_NEAR(image.at(100, 50).r, 128, 1);
  EXPECT_NEAR(image.at(50, 50).r, 64, 1);
}

TEST_P(EitherTechnique, ARopeHasOneStripeForEachPeriod) {
  const Image image = picture(scene_of(
      "size: [340, 20]\nobjects: [{kind: tentacle, from: [10, 10], to: [330, 10], links: 7, "
      "width: 12, texture: s.png, period: 32, technique: " +
          GetParam() + "}]",
      {{"s.png", stripes({kBlack, kWhite}, 16)}}));
  int count = 0;
  for (int x = 12; x < 329; ++x)
    count += image.at(x - 1, 10).r < 128 && image.at(x, 10).r >= 128 ? 1 : 0;
  EXPECT_EQ(count, 10);
}

TEST_P(EitherTechnique, OpacityIsOfTheWhole) {
  const Image image = drawn(
      "from: [20, 50], angle: 0, length: 160, width: 30, ends: round, opacity: 0.5, "
      "gradient: [red, red], eye: true");
  EXPECT_EQ(image.at(20, 50).a, 128);
  for (const Color pixel : image.pixels()) ASSERT_LE(pixel.a, 128);
}

TEST(Tentacle, BothTechniquesHaveTheSameOutline) {
  const auto drawn = [](const std::string& technique) {
    return picture(
        scene_of(small("{kind: tentacle, from: [20, 70], angle: 0, curl: -200, length: 170, "
                       "width: [30, 6], ends: round, technique: " +
                       technique + "}")));
  };
  EXPECT_LE(largest_difference(drawn("mesh"), drawn("canvas")), 50);  // a fifth of a pixel
}

TEST(Tentacle, AHalfOpaqueMeshHasOneColourAllThrough) {
  const Scene scene =
      scene_of(small("{kind: tentacle, id: t, from: [20, 20], to: [180, 20], length: 200, "
                     "width: 24, color: '#ff000080'}"));
  const Image image = picture(scene);
  const std::vector<Point> points = pose_at(scene, 0).points("t");
  for (std::size_t i = 1; i + 2 < points.size(); ++i) {
    for (int step = 0; step < 20; ++step) {
      const Point at = mix(points[i], points[i + 1], step / 20.0);
      ASSERT_EQ(image.at(static_cast<int>(at.x), static_cast<int>(at.y)), (Color{255, 0, 0, 128}));
    }
  }
}

TEST(Tentacle, SpritesAreCentredAndPointTowardsTheTip) {
  const Image image =
      picture(scene_of(small("{kind: tentacle, from: [100, 20], length: 60, width: 0, "
                             "root_sprite: s.png, tip_sprite: s.png}"),
                       {{"s.png", stripes({kRed, kBlue}, 10)}}));
  for (const int end_y : {20, 80}) {
    EXPECT_EQ(image.at(100, end_y - 5), kRed);
    EXPECT_EQ(image.at(100, end_y + 5), kBlue);
  }
}

TEST(Tentacle, ItsEyeWatchesABody) {
  const auto pupil_side = [](const std::string& x) {
    const Image image = picture(scene_of(
        small("{kind: tentacle, from: [100, 30], eye: {watch: b, radius: 20, pupil: blue}}, "
              "{kind: body, id: b, radius: 2, at: [" +
              x + ", 30]}")));
    return (image.at(110, 31) == kBlue ? 1 : 0) - (image.at(89, 31) == kBlue ? 1 : 0);
  };
  EXPECT_EQ(pupil_side("195"), 1);
  EXPECT_EQ(pupil_side("5"), -1);
}

std::string world(const std::string& objects) {
  return "size: [800, 600]\nobjects: [" + objects + "]\n";
}

TEST(Tentacle, StartsStraightOrOnASaggingArc) {
  const Pose pose = pose_at(
      scene_of(world(
          "{kind: tentacle, id: free, from: [10, 10]},"
          "{kind: tentacle, id: slack, from: [400, 50], to: [100, 50], length: 400, links: 10}")),
      0);
  EXPECT_EQ(pose.points("free").back().x, 10);
  EXPECT_NEAR(pose.points("free").back().y, 210, 1e-9);
  const std::vector<Point> slack = pose.points("slack");
  ASSERT_EQ(slack.size(), 11);
  for (std::size_t i = 1; i < slack.size(); ++i)
    EXPECT_NEAR(distance(slack[i - 1], slack[i]), 40, 1e-6);
  EXPECT_GT(slack[5].y, 150);
}

class Inextensible : public ::testing::TestWithParam<std::string> {
 protected:
  // 30 links of 0.01 kg each, under 1 kg.
  static Scene loaded(const std::string& at) {
    return scene_of(
        world("{kind: tentacle, id: t, from: [400, 100], to: load, links: 30, mass: 0.3, joint: " +
              GetParam() + "}, {kind: body, id: load, mass: 1, at: " + at + "}"));
  }
};
INSTANTIATE_TEST_SUITE_P(Chain, Inextensible, ::testing::Values("hinge", "rope"));

TEST_P(Inextensible, StretchesUnderTwoPercentWithAHundredLinksOfLoad) {
  for (const char* start : {"[400, 400]", "[700, 100]"}) {
    World swing(loaded(start));
    double longest = 0;
    while (swing.tick() < 150) {
      swing.step();
      longest = std::max(longest, length_of(swing.pose().points("t")));
    }
    EXPECT_LT(longest, 300 * 1.02) << start;
  }
}

TEST_P(Inextensible, SurvivesAWildDrag) {
  for (const Point grip : {Point{400, 400}, Point{400, 250}}) {
    World dragged(loaded("[400, 400]"));
    Random random(5);
    dragged.step(std::vector<Input>{PointerInput{Phase::kDown, grip}});
    double longest = 0;
    while (dragged.tick() < 100) {
      const Point to{random.between(-1e4, 1e4), random.between(-1e4, 1e4)};
      dragged.step(
          std::vector<Input>(dragged.tick() % 3 == 0 ? 1 : 0, PointerInput{Phase::kMove, to}));
      longest = std::max(longest, length_of(dragged.pose().points("t")));
    }
    EXPECT_LT(longest, 300 * 1.25) << grip.y;
    dragged.step(std::vector<Input>{PointerInput{Phase::kUp}});
    while (dragged.tick() < 160) dragged.step();
    EXPECT_LT(length_of(dragged.pose().points("t")), 300 * 1.02) << grip.y;
  }
}

TEST(Chain, OnlyARopeGoesSlack) {
  const auto length_after_squeeze = [](const std::string& joint) {
    return length_of(
        pose_at(scene_of(small(
                    "{kind: tentacle, id: t, from: [0, 0], length: 100, links: 1, joint: " + joint +
                    ", to: b}, {kind: body, id: b, at: [100, 0], velocity: [-100, 0]}")),
                30)
            .points("t"));
  };
  EXPECT_NEAR(length_after_squeeze("hinge"), 100, 0.5);
  EXPECT_NEAR(length_after_squeeze("rope"), 50, 0.5);
}

TEST(Chain, AnElasticSagsAsASpringOfItsFrequency) {
  const Scene scene = scene_of(
      world("{kind: tentacle, from: [400, 100], to: b, joint: elastic, stiffness: 1, damping: 1, "
            "mass: 0.1, links: 6}, {kind: body, id: b, at: [400, 300], mass: 2}"));
  const double sag_px = 900 / (4 * M_PI * M_PI);
  EXPECT_THAT(pose_at(scene, 150).points("b")[0], IsNear({400, 300 + sag_px}, 1));
}

TEST(Chain, AStiffOneStandsUpAndALimpOneFalls) {
  const auto tip = [](const std::string& keys) {
    return pose_at(
               scene_of(world("{kind: tentacle, id: t, from: [400, 300], angle: -80, links: 6, " +
                              keys + "}")),
               120)
        .points("t")
        .back();
  };
  EXPECT_THAT(tip("stiffness: 2"), IsNear({435, 103}, 3));
  EXPECT_GT(tip("stiffness: 0").y, 400);
}

TEST(Chain, WindLeansItAndSwayKeepsItMoving) {
  const std::string hanging =
      world("{kind: tentacle, id: t, from: [400, 100], links: 5, damping: 1}");
  const auto tip = [&](const std::vector<std::string>& settings) {
    return pose_at(scene_of(hanging, {}, settings), 200).points("t").back();
  };
  EXPECT_THAT(tip({}), IsNear({400, 300}, 0.5));
  EXPECT_THAT(tip({"scene.physics.wind=[900,0]", "scene.physics.gusts=0"}), IsNear({541, 241}, 3));
  EXPECT_GT(distance(tip({"t.sway=30"}), tip({"t.sway=30", "scene.seed=2"})), 2);
}

TEST(Chain, LiesOnTheGroundAndCarriesASmallBallBetweenItsJoints) {
  const Pose pose = pose_at(
      scene_of(world("{kind: body, static: true, at: [0, 200], path: M 0 0 H 300 V 50 H 0 Z},"
                     "{kind: tentacle, id: lying, from: [20, 180], angle: 0, links: 8},"
                     "{kind: tentacle, from: [400, 200], to: [700, 200], links: 3, mass: 2},"
                     "{kind: body, id: ball, at: [550, 150], radius: 8}")),
      90);
  EXPECT_NEAR(pose.points("lying").back().y, 194, 1.5);
  EXPECT_THAT(pose.points("ball")[0], IsNear({550, 190}, 12));
}

TEST(Chain, MayGrowOutOfTheGround) {
  const Scene scene =
      scene_of(world("{kind: body, static: true, at: [0, 300], path: M 0 0 H 800 V 200 H 0 Z},"
                     "{kind: tentacle, id: t, from: [400, 370], angle: -90, stiffness: 2}"));
  EXPECT_THAT(pose_at(scene, 40).points("t").back(), IsNear({400, 170}, 1));
}

TEST(Chain, FollowsAnAnimatedPinAndLength) {
  const Scene scene = scene_of(
      world("{kind: tentacle, id: t, links: 5, from: {keys: {0: [100, 100], 0.5: [100, 50]}}, "
            "length: {keys: {0: 200, 0.5: 100}}}"));
  EXPECT_THAT(pose_at(scene, 120).points("t").back(), IsNear({100, 150}, 2));
}

class Grabbing : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string holding(const std::string& within, const std::string& input, int tick) {
    const Scene scene = scene_of(
        small("{kind: tentacle, id: t, from: [0, 0], length: 200, links: 8, joint: " + GetParam() +
                  ", grab: {body: prey, break_at: 60, within: " + within +
                  "}},"
                  "{kind: body, id: prey, at: [120, 150], radius: 20, drag: 5}",
              "tests: [{name: a, input: [" + input + "]}]"));
    return shown(pose_at(scene, tick), "t", "holding");
  }
};
INSTANTIATE_TEST_SUITE_P(Tip, Grabbing, ::testing::Values("hinge", "elastic"));

TEST(Tip, LetsGoOfWhatIsTooHeavy) {
  const auto holding = [](const std::string& kg) {
    const Scene scene = scene_of(
        "size: [9, 9]\nobjects: [{kind: body, id: b, at: [200, 165], radius: 10, mass: " + kg +
        "}, {kind: tentacle, id: t, from: [200, 10], length: 150, joint: hinge, mass: 1,"
        " grab: {body: b, within: 200, break_at: 10}}]");
    return shown(pose_at(scene, 60), "t", "holding");
  };
  EXPECT_EQ(holding("1"), R"("b")");
  EXPECT_EQ(holding("1000"), "null");
}

TEST_P(Grabbing, ReachesOnlyForWhatIsNear) {
  EXPECT_EQ(holding("150", "", 0), "null");
  EXPECT_EQ(holding("150", "", 50), R"("prey")");
  EXPECT_EQ(holding("80", "", 50), "null");
}

TEST_P(Grabbing, HoldsWhatItIsDraggedOnto) {
  EXPECT_EQ(holding("0",
                    "{tick: 0, pointer: down, at: [0, 200]}, {tick: 1, pointer: up, at: [120, "
                    "150], over: 20}",
                    50),
            R"("prey")");
}

TEST_P(Grabbing, LetsGoOnAClick) {
  EXPECT_EQ(holding("150", "{tick: 50, pointer: down, at: [0, 5]}, {tick: 51, pointer: up}", 80),
            "null");
}

TEST_P(Grabbing, LetsGoUnderStrain) {
  const std::string take =
      "{tick: 0, pointer: down, at: [125, 150]}, {tick: 50, pointer: move, over: 20, at: ";
  EXPECT_EQ(holding("150", take + "[140, 180]}", 90), R"("prey")");
  EXPECT_EQ(holding("150", take + "[400, 400]}", 90), "null");
}

}  // namespace
}  // namespace tendril::test
