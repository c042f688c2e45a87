#include <nlohmann/json.hpp>
#include <thread>

#include "authoring/src/edit/tunables.h"
#include "authoring/src/inspect/inspection.h"
#include "sim/src/physics/physics.h"
#include "support/src/hash.h"
#include "support/src/system/files.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Phase = PointerInput::Phase;

constexpr const char* kSwing = R"(size: [200, 200]
objects:
  - {kind: sky}
  - {kind: river, id: r, path: M 0 180 H 200, color: red, banks: rope, glow: true, branches: [M 9 180 V 99]}
  - {kind: tentacle, id: vine, from: [100, 10], to: hero, width: 20, color: "#804020", links: 5, eye: hero}
  - {kind: body, id: hero, at: [180, 60]}
  - {kind: body, id: wall, static: true, at: [40, 90], path: M 0 0 H 20 V 60 H 0 Z}
  - {kind: sprite, id: halo, texture: rope, at: [0, {sine: [0, 9]}]}
  - {kind: trail, follow: halo}
)";

TEST(Pinned, TheDemoAtTick600IsTheSameOnEveryMachine) {
  Hasher hasher;
  hasher.add_all(sim::motion_hashes(
      sim::Playback(Scene::load(source_dir() / "scenes/demo.yaml")).pose_at(600)));
  EXPECT_EQ(hasher.value(), 6210975754512240668U);
}

TEST(World, ABodyFallsAsGravitySays) {
  const Pose pose =
      pose_at(scene_of("size: [9, 9]\nobjects: [{kind: body, id: b, at: [10, 0]}]"), 60);
  EXPECT_THAT(pose.points("b")[0], IsNear({10, 450}, 1.5));
  EXPECT_NEAR(nlohmann::json::parse(shown(pose, "b", "velocity"))[1].get<double>(), 900, 0.1);
}

TEST(World, ABallComesToRestInsideAConcaveBody) {
  const Scene scene = scene_of(
      "size: [9, 9]\nobjects: [{kind: body, id: b, at: [50, -20], radius: 10},"
      "{kind: body, static: true, path: M 0 0 H 20 V 80 H 80 V 0 H 100 V 100 H 0 Z}]");
  EXPECT_THAT(pose_at(scene, 90).points("b")[0], IsNear({50, 70}, 0.5));
  EXPECT_EQ(shown(pose_at(scene, 120), "b", "velocity"), "[0,0]");
}

TEST(World, BodiesHeapedOnOneSpotAllPart) {
  constexpr int kCount = 64;
  std::string objects;
  for (int i = 0; i < kCount; ++i) {
    objects += "{kind: body, radius: 10, id: b" + std::to_string(i) + ", at: [0." +
               std::to_string(i % 8) + ", 0." + std::to_string(i / 8) + "]},";
  }
  const Pose pose = pose_at(scene_of(small(objects)), 60);
  std::vector<Point> centres;
  for (int i = 0; i < kCount; ++i) {
    const Point centre = pose.points("b" + std::to_string(i))[0];
    for (const Point other : centres) ASSERT_GT(distance(centre, other), 18) << i;
    centres.push_back(centre);
  }
}

TEST(World, AnAnimatedStaticBodyLiftsWhatIsOnIt) {
  const Scene scene = scene_of(
      "size: [9, 9]\nobjects: [{kind: body, id: b, at: [0, -10], radius: 10},"
      "{kind: body, static: true, path: M -50 0 H 50 V 9 H -50, at: {keys: {0: [0, 0], 1: [0, "
      "-60]}}}]");
  EXPECT_THAT(pose_at(scene, 100).points("b")[0], IsNear({0, -70}, 1));
}

TEST(World, ExtremesWithinTheLimitsStayFinite) {
  for (const char* objects :
       {"{kind: body, id: b, mass: 1000000, at: [0, 200]}, {kind: tentacle, from: [0, 0], to: b, "
        "mass: 0.0001}",
        "{kind: body, id: b, mass: 0.0001, at: [90, 0]}, {kind: tentacle, from: [0, 0], to: b, "
        "mass: 1000000, joint: elastic, stiffness: 1000}",
        "{kind: body, id: b, path: M 900000 0 h 1 v 1 z, spin: 36000}",
        "{kind: body, id: b, radius: 0.1}, {kind: body, radius: 100000}, {kind: tentacle, from: b, "
        "to: b, length: 50}",
        "{kind: tentacle, id: b, from: [0, 0], to: [0, 0], length: 9, links: 2, stiffness: 1000, "
        "sway: 360}"}) {
    const Pose pose =
        pose_at(scene_of(std::string("size: [9, 9]\nobjects: [") + objects + "]"), 30);
    EXPECT_THAT(pose.points("b").back(), IsNear({0, 0}, 5e6)) << objects;
    EXPECT_NO_THROW(sim::draw_frame(pose, {.show_physics = true}));
  }
}

TEST(World, ABlowUpIsBlamedOnItsOwner) {
  sim::Physics physics;
  physics.add_body({.owner = 3});
  const sim::BodyId body = physics.add_body({.owner = 7});
  physics.set_mass(body, 1);
  EXPECT_FALSE(physics.step());
  physics.accelerate(body, {1e300, 0});
  EXPECT_EQ(physics.step().value().owner, 7);
}

TEST(World, ABreakdownInMidRunNamesTheObjectAndTheTick) {
  // Two combs of 120 teeth: every tooth of one comes to cross every tooth of the other.
  std::string teeth = "M 0 0";
  for (int i = 0; i < 120; ++i) teeth += " h 1 v 300 h -1 z m 2 0";
  World world(scene_of(small("{kind: body, id: comb, path: &teeth " + teeth +
                             "}, "
                             "{kind: body, id: other, static: true, angle: -90, path: *teeth , "
                             "at: {keys: {0: [0, 9000], 0.04: [0, 250]}, ease: step}}")));
  const auto run = [&] {
    while (world.tick() < 9) world.step();
  };
  EXPECT_THAT(refusal_of(run),
              AllOf(HasSubstr("cave.yaml:1:"), HasSubstr("body \""), HasSubstr("at tick 3")));
}

TEST(Pointer, TakesTheTopmostThingWithinTwelvePixels) {
  const auto moved = [](Point press) {
    World world(
        scene_of(small("{kind: body, id: low, at: [50, 50], radius: 10}, {kind: body, id: top, at: "
                       "[80, 50], radius: 10}")));
    world.step(std::vector<Input>{PointerInput{Phase::kDown, press},
                                  PointerInput{Phase::kMove, press + Point{0, 40}}});
    while (world.tick() < 10) world.step();
    return std::string(world.pose().points("low")[0].y > 55 ? "low" : "") +
           (world.pose().points("top")[0].y > 55 ? "top" : "");
  };
  EXPECT_EQ(moved({62, 50}), "top");
  EXPECT_EQ(moved({50, 71}), "low");
  EXPECT_EQ(moved({50, 73}), "");
}

TEST(Pointer, SeveralHoldSeveralThingsUntilEachLetsGo) {
  World world(
      scene_of("size: [9, 9]\nobjects: [{kind: body, id: a, at: [0, 0]}, {kind: tentacle, id: t, "
               "from: [300, 0], links: 5}]"));
  world.step(std::vector<Input>{
      PointerInput{Phase::kDown, {0, 0}, 1}, PointerInput{Phase::kDown, {300, 200}, 2},
      PointerInput{Phase::kMove, {-50, -50}, 1}, PointerInput{Phase::kMove, {400, 100}, 2},
      PointerInput{Phase::kMove, {NAN, 0}, 2}});
  while (world.tick() < 40) world.step();
  EXPECT_THAT(world.pose().points("a")[0], IsNear({-50, -50}, 1));
  world.step(std::vector<Input>{PointerInput{Phase::kUp, {}, 1}});
  while (world.tick() < 70) world.step();
  EXPECT_GT(world.pose().points("a")[0].y, 50);
  EXPECT_THAT(world.pose().points("t").back(), IsNear({400, 100}, 1));
}

TEST(World, WorldsOnDifferentThreadsAgree) {
  const Scene scene = scene_of(kSwing);
  std::vector<std::uint64_t> other;
  std::thread thread([&] { other = sim::motion_hashes(pose_at(scene, 60)); });
  const std::vector<std::uint64_t> own = sim::motion_hashes(pose_at(scene, 60));
  thread.join();
  EXPECT_EQ(own, other);
  EXPECT_EQ(own[0], 0);
  EXPECT_NE(own[2], 0);
}

TEST(Restyling, LooksChangeThePictureAndNotTheMotion) {
  const Scene scene = scene_of(kSwing);
  const Pose pose = pose_at(scene, 40);
  for (const char* look : {"vine.width=20.1", "vine.color=#814020", "vine.technique=canvas",
                           "r.glow.pulse=1", "scene.camera.zoom=1.1"}) {
    const Scene changed = scene_of(kSwing, {}, {look});
    EXPECT_TRUE(sim::same_motion(scene, changed)) << look;
    EXPECT_EQ(sim::motion_hashes(pose_at(changed, 40)), sim::motion_hashes(pose)) << look;
    EXPECT_NE(picture(changed, 40), picture(scene, 40)) << look;
    EXPECT_EQ(sim::inspect_json(sim::restyled(pose, changed)),
              sim::inspect_json(pose_at(changed, 40)))
        << look;
  }
  for (const char* motion :
       {"scene.physics.gravity=[0,900.9]", "vine.mass=0.31", "wall.at=[60,80]", "halo.at=[1,1]"}) {
    const Scene changed = scene_of(kSwing, {}, {motion});
    EXPECT_FALSE(sim::same_motion(scene, changed)) << motion;
    EXPECT_NE(sim::motion_hashes(pose_at(changed, 40)), sim::motion_hashes(pose)) << motion;
  }
}

TEST(Restyling, ARunningWorldGoesOnInItsNewLooks) {
  World world(scene_of(kSwing));
  world.step();
  sim::restyle(world, scene_of(kSwing, {}, {"vine.width=9"}));
  world.step();
  EXPECT_EQ(sim::inspect_json(world.pose()),
            sim::inspect_json(pose_at(scene_of(kSwing, {}, {"vine.width=9"}), 2)));
}

TEST(FieldTables, EveryTunableValueCanBeSetBackUnchanged) {
  const Scene scene = scene_of(kSwing);
  std::vector<std::string> overrides;
  std::vector<std::string> ids = scene.object_ids();
  ids.emplace_back(sim::kSceneId);
  for (const std::string& id : ids) {
    for (const sim::Tunable& field : sim::tunables_of(scene, id).fields) {
      overrides.push_back((id + ".").append(field.key).append("=").append(text_of(field.value)));
    }
  }
  EXPECT_THAT(overrides, ::testing::IsSupersetOf({"vine.width=20", "r.glow.spread=3",
                                                  "scene.physics.gravity=[0,900]"}));
  const Scene same = scene_of(kSwing, {}, overrides);
  EXPECT_TRUE(sim::same_motion(scene, same));
  EXPECT_EQ(picture(same, 20), picture(scene, 20));
}

TEST(FieldTables, TheDocsAreCurrent) {
  EXPECT_TRUE(read_file(source_dir() / "docs/scene-reference.md", 1 << 20) ==
              sim::scene_reference_markdown())
      << "run: tendril schema --reference > docs/scene-reference.md";
  EXPECT_TRUE(read_file(source_dir() / "docs/scene.schema.json", 1 << 20) ==
              sim::scene_schema_json())
      << "run: tendril schema > docs/scene.schema.json";
}

}  // namespace
}  // namespace tendril::test
