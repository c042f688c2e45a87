#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/islands.h"
#include "sim/src/kinds/hydra/creature.h"
#include "sim/src/kinds/hydra/drawings.h"
#include "sim/src/kinds/hydra/graft.h"
#include "tests/sim/hydra/figures.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using namespace sim;
using namespace sim::hydra;
using testing::UnorderedElementsAre;

TEST(Triangulation, CoversExactlyTheFigureHoweverLongItsEdges) {
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    Polygon corners(20);
    for (Point& corner : corners) corner = {random.between(0, 100), random.between(0, 100)};
    const Figure figure = round == 0 ? figure_of(kFrame) : filled({corners}, FillRule::kEvenOdd);
    const Triangulation mesh = triangulate(figure);
    double area = 0;
    for (int t = 0; t < std::ssize(mesh.triangles); ++t)
      area += signed_area(Polygon{mesh.corner(t, 0), mesh.corner(t, 1), mesh.corner(t, 2)});
    EXPECT_NEAR(area, area_of(figure), 0.01) << round;
  }
}

TEST(HydraSkeleton, ATHasThreeEnds) {
  EXPECT_THAT(Skeleton(figure_of(kT)).axis().ends,
              UnorderedElementsAre(IsNear({10, 10}, 2), IsNear({90, 10}, 2), IsNear({50, 90}, 2)));
}

TEST(HydraSkeleton, RunsMidwayBetweenTheEdges) {
  const Figure ring = figure_of("M 50 0 A 50 50 0 1 1 50 -0.01 Z M 30 0 A 30 30 0 1 0 30 0.01 Z");
  const Skeleton::Axis axis = Skeleton(ring).axis();
  EXPECT_THAT(axis.ends, testing::IsEmpty());
  double length_px = 0;
  for (const Skeleton::Bone& bone : axis.bones) {
    EXPECT_NEAR(length(bone.to.centre), 40, 0.2);
    EXPECT_NEAR(bone.to.radius, 10, 0.2);
    length_px += distance(bone.from.centre, bone.to.centre);
  }
  EXPECT_NEAR(length_px, portable::kTau * 40, 3);
}

// The far arm's tip is near the root as the crow flies, so scaling towards the root would keep it.
TEST(HydraSkeleton, AHookDrawsInTipFirst) {
  const Segment root{{0, 0}, {20, 0}};
  const Skeleton hook(figure_of(kU), {&root, 1});
  const Figure most = hook.within(0.8 * hook.length_px());
  EXPECT_FALSE(contains(most, {70, 10}));
  EXPECT_TRUE(contains(most, {70, 70}));
  const Figure little = hook.within(40);
  EXPECT_NEAR(area_of(little), 30 * 20 + portable::kPi * 50, 5);
  EXPECT_NEAR(bounds_of(little).high.y, 40, 0.1);
}

TEST(HydraEase, DartsAndHaltsButNeverTurnsBack) {
  EXPECT_EQ(insect_ease(0), 0);
  EXPECT_NEAR(insect_ease(0.99999), 1, 1e-6);
  int darts = 0;
  double last_speed = 0;
  for (int i = 0; i < 100; ++i) {
    const double speed = 100 * (insect_ease((i + 1) / 100.0) - insect_ease(i / 100.0));
    EXPECT_GT(speed, 0);
    EXPECT_LT(speed, 2.5);
    darts += static_cast<int>(last_speed < 0.6 && speed >= 0.6);
    last_speed = speed;
  }
  EXPECT_EQ(darts, 4);
}

TEST(HydraDrawings, AreManyAndEachIsOnePieceWithItsFootInIt) {
  ASSERT_GE(drawing_names().size(), 24);
  for (const std::string& name : drawing_names()) {
    const Silhouette& shape = *find_drawing(name);
    EXPECT_EQ(islands_of(shape.figure).size(), 1) << name;
    EXPECT_TRUE(contains(shape.figure, shape.foot.centre)) << name;
    EXPECT_NEAR(longer_side(bounds_of(shape.figure)), Silhouette::kSidePx, 0.01) << name;
  }
}

TEST(HydraGraft, TakesUpTheWidthAndTheDirectionOfASlantingStump) {
  const Segment face{{20, 10}, {0, 0}};
  const Stump stump = stump_of(figure_of("M 0 0 L 20 10 V 200 H 0 Z"), face);
  EXPECT_THAT(stump.heading, IsNear({0, -1}, 0.1));
  const Figure bar =
      grafted(standing(figure_of("M 0 0 H 10 V 100 H 0 Z")), {face, {0, -1}}, 300, false);
  const Bounds bounds = bounds_of(bar);
  EXPECT_NEAR(bounds.low.x, 0, 0.2);
  EXPECT_NEAR(bounds.high.x, 20, 0.2);
  EXPECT_NEAR(bounds.low.y, -200, 8);
  ASSERT_EQ(contacts(bar, face).size(), 1);
  EXPECT_NEAR(contacts(bar, face).front().length(), face.length(), 0.01);
}

class HydraLimb : public testing::TestWithParam<const char*> {};

TEST_P(HydraLimb, DrawsInAndGrowsInOnePieceOnItsCutWithoutJumps) {
  const auto shape = find_drawing(GetParam());
  const Segment face{{12, 0}, {-12, 0}};
  const Figure whole = grafted(*shape, {face, {0, -1}}, 160, false);
  const Genome genome{.figure = united(whole, figure_of("M -12 -0.5 H 12 V 900 H -12 Z")),
                      .library = {shape},
                      .sprout_size_px = 160,
                      .room = Bounds{{}, {}}.grown(1000)};
  Creature creature(genome, Random(1));
  creature.cut({{-20, 1}, {20, 1}});
  ASSERT_EQ(creature.anatomy().pieces().size(), 2);
  creature.pick(1);

  const double full_px2 = area_of(whole);
  std::shared_ptr<const Flesh> last = creature.anatomy().pieces()[1].flesh;
  for (int step = 0; !creature.anatomy().is_still(); ++step) {
    SCOPED_TRACE(step);
    ASSERT_LT(step, 200);
    const bool grows = creature.generation() == 1;
    creature.advance(1.0 / 60);
    const std::shared_ptr<const Flesh> now = creature.anatomy().pieces().at(1).flesh;
    const auto& [less, more] = grows ? std::tie(*last, *now) : std::tie(*now, *last);
    EXPECT_LE(less.area_px2, more.area_px2);
    EXPECT_LT(more.area_px2 - less.area_px2, 0.2 * full_px2);
    EXPECT_LT(area_of(subtracted(less.figure, more.figure)), 2);
    if (!now->figure.empty()) {
      EXPECT_EQ(islands_of(now->figure).size(), 1);
      EXPECT_LT(distance_from(now->figure, {0, 1}), 0.01);
    }
    last = now;
  }
  EXPECT_NEAR(last->area_px2, full_px2, 0.02 * full_px2);
  EXPECT_TRUE(creature.anatomy().can_pick(1));
}

INSTANTIATE_TEST_SUITE_P(Drawings, HydraLimb,
                         testing::Values("hand", "octopus", "snail", "fern", "butterfly", "hydra"));

}  // namespace
}  // namespace tendril::test
