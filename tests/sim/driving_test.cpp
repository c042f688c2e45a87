// What a game does with a world: it changes settings, and reads events and pulls.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tendril/raster/render.h>

#include <utility>

#include "authoring/src/inspect/inspection.h"
#include "sim/src/model/scene_data.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Phase = PointerInput::Phase;

void step(World& world, int ticks, const std::vector<Input>& inputs = {}) {
  world.step(inputs);
  for (int i = 1; i < ticks; ++i) world.step();
}

// Such as "grab arm hero".
std::vector<std::string> events_in(const Scene& scene, World& world, int ticks,
                                   std::vector<Input> inputs = {}) {
  constexpr const char* kTypes[] = {"grab", "release", "cut", "contact", "trigger"};
  const std::vector<std::string> ids = scene.object_ids();
  std::vector<std::string> all;
  for (int i = 0; i < ticks; ++i) {
    world.step(std::exchange(inputs, {}));
    const Pose pose = world.pose();
    for (const Event& event : pose.events()) {
      all.push_back(fmt::format("{} {}{}", kTypes[static_cast<int>(event.type)], ids[event.object],
                                event.other     ? " " + ids[*event.other]
                                : event.pointer ? fmt::format(" #{}", *event.pointer)
                                                : ""));
    }
  }
  return all;
}

struct Trial {
  std::string path;
  bool is_color;
  std::vector<double> from;
  std::vector<double> to;
};

void list_trials(const sim::Settings& settings, const std::string& prefix,
                 std::vector<Trial>& trials) {
  for (const sim::Field& field : settings.table().fields()) {
    const std::string path = prefix + std::string(field.name);
    if (field.type == sim::FieldType::kGroup && settings.has(field))
      list_trials(settings.groups(field).front(), path + ".", trials);
    if (!field.can_animate() || !settings.has(field) || settings.numbers(field).empty()) continue;
    const bool is_color =
        field.type == sim::FieldType::kColor || field.type == sim::FieldType::kColors;
    Trial trial{path, is_color, settings.numbers(field)};
    const double most = is_color ? 255 : field.max;
    const double by = is_color ? 90 : most <= 2 ? 0.25 : 3;
    for (const double number : trial.from)
      trial.to.push_back(number + by <= most ? number + by : number - by);
    trials.push_back(trial);
  }
}

std::string written(const Trial& trial, const std::vector<double>& numbers) {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < numbers.size(); i += trial.is_color ? 4 : 1) {
    const auto level = [&](std::size_t channel) { return static_cast<int>(numbers[i + channel]); };
    items.push_back(trial.is_color ? fmt::format("'#{:02x}{:02x}{:02x}{:02x}'", level(0), level(1),
                                                 level(2), level(3))
                                   : fmt::format("{}", numbers[i]));
  }
  return items.size() == 1 ? items.front() : fmt::format("[{}]", fmt::join(items, ", "));
}

class EveryKind : public testing::TestWithParam<const char*> {};

// A key at 0.05 s takes effect in the step that ends there. A speed is held apart, as the animation
// travels at its new value only from the end of that step.
TEST_P(EveryKind, TakesASettingAsItTakesAnAnimation) {
  const std::string yaml = fmt::format(
      "size: [64, 48]\ntextures: {{ skin: {{ generate: rock, size: [16, 16] }} }}\n"
      "objects: [{{ kind: body, id: ball, at: [30, 5.5], radius: 5 }}, {{ id: it, {} }}]",
      GetParam());
  const Scene scene = scene_of(yaml);
  std::vector<Trial> trials;
  list_trials(sim::SceneData::of(scene).objects.back().settings, "it.", trials);
  if (GetParam() == std::string_view("kind: sky"))
    list_trials(sim::SceneData::of(scene).settings, "scene.", trials);
  ASSERT_GT(trials.size(), 1U);
  const auto pose_after = [&](const Scene& played, int set_at, const Trial& trial) {
    World world(played);
    if (set_at > 0) step(world, set_at);
    step(world, 6 - set_at,
         set_at > 0 ? std::vector<Input>{SetInput{trial.path, trial.to}} : std::vector<Input>{});
    return world.pose();
  };
  for (const Trial& trial : trials) {
    const std::string animation =
        fmt::format("{}={{keys: {{0: {}, 0.05: {}}}, ease: step}}", trial.path,
                    written(trial, trial.from), written(trial, trial.to));
    if (refusal_of([&] { scene_of(yaml, {}, {animation}); }) != "(nothing was refused)") continue;
    const Pose wanted = pose_after(scene_of(yaml, {}, {animation}), 0, trial);
    const auto is_like = [&](const Pose& pose) {
      return distance(pose.points("ball")[0], wanted.points("ball")[0]) < 0.01 &&
             largest_difference(render(sim::draw_frame(pose)), render(sim::draw_frame(wanted))) <=
                 1;
    };
    EXPECT_TRUE(is_like(pose_after(scene, 2, trial)) || is_like(pose_after(scene, 3, trial)))
        << animation;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Set, EveryKind,
    testing::Values("kind: sky",
                    "kind: shape, at: [20, 20], radius: 9, gradient: [red, blue], rim: true, "
                    "stroke: { dashes: [3, 2] }",
                    "kind: body, at: [30, 18], radius: 6, static: true, eye: true",
                    "kind: body, at: [32, 18], radius: 6",
                    "kind: text, text: Hi, at: [5, 30], size: 20",
                    "kind: sprite, texture: skin, at: [20, 20], tint: pink",
                    "kind: parallax, texture: skin, tint: pink, speed: 20",
                    "kind: mover, route: M 10 20 H 50, radius: 5",
                    "kind: tentacle, from: [9, 9], length: 30, width: [8, 4], texture: skin, glow: "
                    "true, reach: [40, 20], rim: true",
                    "kind: river, path: M 0 30 H 64, width: 10, texture: skin, banks: { texture: "
                    "skin }, glow: true",
                    "kind: lake, path: M 5 20 H 50 V 40 H 5 Z, texture: skin, banks: { texture: "
                    "skin }, glow: true",
                    "kind: trail, follow: ball", "kind: player, at: [20, 20]",
                    "kind: particles, from: [30, 40], shadow: true",
                    "kind: light, at: [30, 30], haze: 0.5"));

TEST(Set, MovesAStaticBodyThatPushesOthers) {
  const Scene scene =
      scene_of(small("{ kind: body, id: hero, at: [20, 50], radius: 10, static: true },"
                     "{ kind: body, id: crate, at: [60, 50], radius: 10 }"));
  World world(scene);
  const Pose before = world.pose();
  for (int tick = 1; tick <= 30; ++tick)
    step(world, 1, {SetInput{"hero.at", {20.0 + 2 * tick, 50}}});
  EXPECT_THAT(world.pose().points("hero"), ElementsAre(Point{80, 50}));
  EXPECT_GT(world.pose().points("crate").front().x, 99);
  EXPECT_THAT(before.points("hero"), ElementsAre(Point{20, 50}));
  EXPECT_THAT(World(scene).pose().points("hero"), ElementsAre(Point{20, 50}));
}

TEST(Set, ChangesASpeedWithoutAJump) {
  World world(
      scene_of(small("{ kind: mover, id: lift, route: M 0 0 H 1000, speed: 60, radius: 5 }")));
  step(world, 60);
  step(world, 60, {SetInput{"lift.speed", {120}}});
  step(world, 60, {SetInput{"lift.speed", {0}}});
  EXPECT_THAT(world.pose().points("lift").front(), IsNear({180, 0}, 1e-9));
}

TEST(Set, KeepsEarlierChangesToTheSameObject) {
  World world(
      scene_of(small("{ kind: tentacle, id: rope, from: [0, 0], to: [50, 0], length: 60 }")));
  step(world, 1, {SetInput{"rope.length", {200}}, SetInput{"rope.to", {150, 0}}});
  step(world, 30, {SetInput{"rope.width", {7}}});
  EXPECT_THAT(world.pose().points("rope").back(), IsNear({150, 0}, 0.1));
  EXPECT_EQ(shown(world.pose(), "rope", "width"), "[7,7]");
}

TEST(Set, RefusesWhatCannotChangeAndCarriesOn) {
  World world(scene_of(
      small("{ kind: body, id: ball, radius: 5 }, { kind: tentacle, id: arm, from: ball }")));
  const auto refused = [&](const std::string& path, const std::vector<double>& numbers) {
    return refusal_of([&] { step(world, 1, {SetInput{path, numbers}}); });
  };
  EXPECT_THAT(refused("bal.mass", {1}), HasSubstr(R"(did you mean "ball")"));
  EXPECT_THAT(refused("ball.mas", {1}), HasSubstr(R"(did you mean "mass")"));
  EXPECT_THAT(refused("ball", {1}), HasSubstr("write ID.KEY"));
  EXPECT_THAT(refused("ball.at", {1, 2}), HasSubstr("static: true"));
  EXPECT_THAT(refused("ball.mass", {1, 2}), HasSubstr("takes 1 number, not 2"));
  EXPECT_THAT(refused("ball.mass", {}), HasSubstr("not 0"));
  EXPECT_THAT(refused("ball.bounce", {NAN}), HasSubstr("from 0 to 1"));
  EXPECT_THAT(refused("arm.links", {3}), HasSubstr("cannot be animated"));
  EXPECT_THAT(refused("arm.from", {1, 2}), HasSubstr("to start from"));
  EXPECT_THAT(refused("arm.to", {1, 2}), HasSubstr("to start from"));
  EXPECT_THAT(refused("arm.glow.strength", {1}), HasSubstr(R"(leaves "glow" off)"));
  EXPECT_EQ(world.tick(), 0);
  step(world, 1);
}

TEST(Set, ReplaysInATestEvenWithoutPhysics) {
  const std::string yaml = small(
      "{ kind: shape, id: dot, radius: 5 }",
      "tests: [{ name: t, input: [{ tick: 1000000, set: { dot.at: [7, 8], dot.color: red } }] }]");
  const Scene scene = scene_of(yaml);
  EXPECT_THAT(pose_at(scene, 1'000'000).points("dot"), ElementsAre(Point{0, 0}));
  EXPECT_EQ(picture(scene, 1'000'001).at(7, 8), kRed);
  EXPECT_THAT(pose_at(scene, 9'000'000'000).points("dot"), ElementsAre(Point{7, 8}));
  EXPECT_THAT(refusal(small("{ kind: shape, id: dot, radius: 5 }",
                            "tests: [{ name: t, input: [{ tick: 0, set: { dot.ta: 1 } }] }]")),
              testing::ContainsRegex(R"(cave.yaml:[0-9]+:[0-9]+: error: cannot set "dot.ta")"));
}

TEST(Events, TellOfGrabsReleasesAndCuts) {
  const Scene scene =
      scene_of(small("{ kind: body, id: hero, at: [150, 50], radius: 8, static: true },"
                     "{ kind: tentacle, id: arm, from: [50, 50], angle: 0, length: 100, grab: "
                     "hero, cuttable: true }"));
  World world(scene);
  EXPECT_THAT(events_in(scene, world, 30), ElementsAre("grab arm hero"));
  EXPECT_THAT(events_in(scene, world, 30, {SetInput{"hero.at", {900, 50}}}),
              ElementsAre("release arm hero"));
  EXPECT_THAT(events_in(scene, world, 1,
                        {PointerInput{Phase::kDown, {52, 50}, 3}, PointerInput{Phase::kUp, {}, 3}}),
              ElementsAre("grab arm #3", "release arm #3"));
  const double x = world.pose().points("arm")[2].x;
  EXPECT_THAT(events_in(scene, world, 1,
                        {PointerInput{Phase::kDown, {x + 1, -200}},
                         PointerInput{Phase::kMove, {x + 1, 300}}}),
              ElementsAre("cut arm"));
  EXPECT_NEAR(world.pose().events().front().at_world_px.x, x + 1, 1e-6);
}

TEST(Events, TellOfEachLandingOnceWithItsSpeed) {
  const Scene scene = scene_of(R"(size: [200, 200]
objects:
  - { kind: body, id: floor, static: true, path: M 0 110 H 90 V 200 H 200 V 300 H 0 Z, bounce: 0 }
  - { kind: body, id: ball, at: [50, 50], radius: 10, bounce: 0 }
  - { kind: player, id: hero, at: [150, 100] }
  - { kind: trigger, id: pit, rect: [100, 150, 100, 10] }
  - { kind: body, id: peg, static: true, at: [440, 20], radius: 10 }
  - { kind: tentacle, id: vine, from: [400, 0], angle: 0, length: 60 })");
  World world(scene);
  EXPECT_THAT(events_in(scene, world, 120),
              testing::UnorderedElementsAre("contact ball floor", "contact hero floor",
                                            "trigger pit hero", "contact vine peg"));
  World again(scene);
  const auto is_ball = [](const Event& event) { return event.object == 1; };
  while (std::ranges::none_of(again.pose().events(), is_ball)) again.step();
  const Event landing = *std::ranges::find_if(again.pose().events(), is_ball);
  EXPECT_NEAR(landing.speed_px_per_s, std::sqrt(2 * 900 * 50), 10);
  EXPECT_THAT(landing.at_world_px, IsNear({50, 110}, 1));
}

TEST(Pulls, AddUpToWhatHangsThere) {
  World world(scene_of(R"(size: [200, 200]
objects:
  - { kind: tentacle, id: rope, from: [100, 0], to: weight, mass: 0.5, links: 25, damping: 2 }
  - { kind: body, id: weight, at: [100, 100], radius: 10, mass: 2 })"));
  step(world, 120);
  const std::vector<AnchorPull> pulls = world.pose().pulls("rope");
  ASSERT_EQ(pulls.size(), 2U);
  EXPECT_THAT(pulls[0].at_world_px, IsNear({100, 0}, 0.01));
  EXPECT_THAT(pulls[0].kg, IsNear({0, 2.5}, 0.06));
  EXPECT_THAT(pulls[1].kg, IsNear({0, -2}, 0.06));
  EXPECT_THAT(world.pose().pulls("weight"), testing::IsEmpty());
}

}  // namespace
}  // namespace tendril::test
