#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

constexpr std::int64_t kMonthTicks = std::int64_t{30} * 24 * 3600 * 60;

Scene sparks(const std::string& keys, const std::string& others = "") {
  return scene_of(small("{ kind: particles, id: p, " + keys + " }, " + others));
}

std::vector<Point> at(const Scene& scene, std::int64_t tick) {
  return pose_at(scene, tick).points("p");
}

int count_at(const Scene& scene, std::int64_t tick) {
  return std::stoi(shown(pose_at(scene, tick), "p", "count"));
}

TEST(Particles, AreInFullFlowAtOnceUnlessCold) {
  for (const std::int64_t tick : {std::int64_t{0}, std::int64_t{77}, kMonthTicks})
    EXPECT_NEAR(count_at(sparks("rate: 40, life: 2"), tick), 80, 1);
  EXPECT_NEAR(count_at(sparks("rate: 1000, life: [1, 3]"), 0), 2000, 60);
  const Scene cold = sparks("rate: 40, life: 2, warm: false");
  EXPECT_EQ(count_at(cold, 0), 0);
  EXPECT_NEAR(count_at(cold, 60), 40, 1);
  EXPECT_NEAR(count_at(cold, 600), 80, 1);
}

TEST(Particles, FlyBySpeedAngleGravityAndDrag) {
  const std::string one = "from: [10, 20], burst: 1, life: 9, speed: 100, angle: 0, spread: 0";
  EXPECT_THAT(at(sparks(one + ", gravity: [0, 50]"), 120).front(), IsNear({210, 120}, 1e-6));
  EXPECT_THAT(at(sparks(one + ", drag: 2"), 60).front(),
              IsNear({10 + 50 * (1 - std::exp(-2.0)), 20}, 1e-6));
  std::vector<double> angles;
  for (const Point p : at(sparks("burst: 300, angle: -90, spread: 20"), 60))
    angles.push_back(std::atan2(p.y, p.x) * 180 / std::numbers::pi);
  EXPECT_THAT(angles, Each(AllOf(Ge(-100), Le(-80))));
  EXPECT_GT(std::ranges::max(angles) - std::ranges::min(angles), 19);
}

TEST(Particles, AreBornAlongAPathOrInARectangle) {
  const std::vector<Point> along =
      at(sparks("path: M 0 5 H 10 M 100 5 H 190, speed: 0, rate: 500"), 0);
  EXPECT_NEAR(std::ranges::count_if(along, [](Point p) { return p.x <= 10; }), 100, 30);
  for (const Point p : along) EXPECT_TRUE(p.y == 5 && (p.x <= 10 || p.x >= 100));
  for (const Point p : at(sparks("rect: [10, 20, 30, 40], speed: 0"), 0))
    EXPECT_TRUE(p.x >= 10 && p.x <= 40 && p.y >= 20 && p.y <= 60);
}

TEST(Particles, MoveAsSmoothlyAfterAMonthAsAtTheStart) {
  for (const char* rate : {"20", "{ sine: [10, 30] }"}) {
    const Scene scene = sparks(fmt::format("rate: {}, speed: 60, angle: 0, spread: 0", rate));
    for (const std::int64_t tick : {std::int64_t{0}, kMonthTicks}) {
      const std::vector<Point> next = at(scene, tick + 1);
      for (const Point p : at(scene, tick)) {
        if (p.x > 119) continue;
        EXPECT_THAT(next, ::testing::Contains(IsNear({p.x + 1, 0}, 1e-4))) << rate << " " << tick;
      }
    }
  }
}

TEST(Particles, FollowFromTheSeedAndTheirId) {
  const auto with_seed = [](int seed) {
    return at(scene_of(small("{ kind: particles, id: p }", fmt::format("seed: {}", seed))), 9);
  };
  EXPECT_EQ(with_seed(1), with_seed(1));
  EXPECT_NE(with_seed(1), with_seed(2));
  EXPECT_EQ(with_seed(1), at(sparks("rate: 40", "{ kind: particles }"), 9));
}

TEST(Particles, StayWhereAMovingSourceLeftThem) {
  const Scene scene = sparks("from: ball, speed: 0, life: 1, rate: 60, least_speed: 10",
                             "{ kind: body, id: ball, at: [0, 50], velocity: [60, 0] }");
  EXPECT_EQ(count_at(scene, 0), 0);
  const std::vector<Point> dust = at(scene, 120);
  EXPECT_THAT(dust.front(), IsNear({60, 50}, 1.1));
  EXPECT_THAT(dust.back(), IsNear({120, 50}, 1.1));
  EXPECT_THAT(at(scene, 150), ::testing::Contains(dust.back()));
}

TEST(Particles, KeepTheirCourseWhileInputMovesAndStopsTheirSource) {
  World world(sparks("from: [0, 0], speed: 0, life: 2, rate: 60, warm: false"));
  for (int tick = 1; tick <= 90; ++tick) {
    const double rate = tick > 30 && tick <= 60 ? 0 : 60;
    world.step(std::vector<Input>{SetInput{"p.from", {1.0 * tick, 0}}, SetInput{"p.rate", {rate}}});
  }
  const std::vector<Point> all = world.pose().points("p");
  ASSERT_EQ(all.size(), 60);
  for (int i = 0; i < 60; ++i) EXPECT_NEAR(all[i].x, i + (i < 30 ? 0.5 : 30.5), 0.51);
}

TEST(Particles, BurstWhenATriggerStartsThem) {
  const Scene scene = sparks("from: [100, 50], burst: 25, life: 1",
                             "{ kind: player, at: [20, 50] },"
                             "{ kind: trigger, action: jump, start: p, reset: p }");
  World world(scene);
  const auto count_after = [&](int ticks, std::vector<Input> inputs) {
    for (int i = 0; i < ticks; ++i) world.step(std::exchange(inputs, {}));
    return world.pose().points("p").size();
  };
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(count_after(90, {ActionInput{"jump", 0}}), 0);
    EXPECT_EQ(count_after(10, {ActionInput{"jump", 1}}), 25);
  }
}

TEST(Particles, AreDiscsOfTheirSizeAndColourAtTheirAge) {
  const Scene scene = sparks(
      "from: [100.3, 50.6], burst: 1, speed: 0, life: 2, size: [40, 0], gradient: [red, blue]");
  EXPECT_NEAR(covered_area(picture(scene, 0)), std::numbers::pi * 400, 5);
  EXPECT_NEAR(covered_area(picture(scene, 60)), std::numbers::pi * 100, 2);
  EXPECT_EQ(picture(scene, 60).at(100, 50), (Color{128, 0, 128}));
  EXPECT_NEAR(covered_area(picture(scene, 117)), std::numbers::pi / 4, 0.2);
  EXPECT_EQ(covered_area(picture(scene, 120)), 0);
}

TEST(Particles, AddUpWithinAClipOrABlurToo) {
  for (const char* more : {"opacity: 1", "clip: M 0 0 H 150 V 90 H 0 Z", "blur: 1"}) {
    const Scene scene = sparks(fmt::format(
        "from: [100, 50], burst: 3, speed: 0, size: 30, color: '#200000', blend: add, {}", more));
    EXPECT_EQ(picture(scene).at(100, 50), (Color{96, 0, 0})) << more;
  }
}

TEST(Particles, RefuseWhatCannotBe) {
  const auto refused = [](const std::string& objects) { return refusal(small(objects)); };
  EXPECT_THAT(refused("{ kind: particles, rate: 600000, life: 2 }"),
              HasSubstr("a million particles"));
  EXPECT_THAT(refused("{ kind: particles, life: [1, 2, 3] }"), HasSubstr("[least, most]"));
  EXPECT_THAT(refused("{ kind: particles, path: M 1 1 }"), HasSubstr("no length"));
  EXPECT_THAT(
      refused("{ kind: particles, id: p, from: s }, { kind: shape, id: s, radius: 1, follow: p }"),
      HasSubstr("cannot come from particles"));
}

}  // namespace
}  // namespace tendril::test
