// Groups place what is in them, physics and looks alike.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/src/geometry/space.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;
using Phase = PointerInput::Phase;

std::string scene_with(const std::string& objects, const std::string& more_keys = "") {
  return "size: [400, 300]\nbackground: '#102030'\n" + more_keys + "\nobjects: [" + objects + "]";
}

std::string group(const std::string& keys, const std::string& objects) {
  return fmt::format("{{kind: group, id: g, {}, objects: [{}]}}", keys, objects);
}

Point point_shown(const Pose& pose, const std::string& id, const std::string& key) {
  const auto pair = nlohmann::json::parse(shown(pose, id, key));
  return {pair[0], pair[1]};
}

struct Placing {
  Point at;
  double degrees = 0;
  double scale = 1;
  bool mirror = false;

  std::string keys() const {
    return fmt::format("at: [{}, {}], angle: {}, scale: {}, mirror: {}, seed: 1", at.x, at.y,
                       degrees, scale, mirror);
  }
  sim::Space space() const { return sim::Space().inner(at, degrees, scale, mirror); }
};

// `objects` must move in each of those groups as they do alone.
void expect_similar(const std::string& objects, const std::vector<Placing>& placings, int tick,
                    double within_px, const std::string& more_keys = "") {
  const Scene alone = scene_of(scene_with(objects, more_keys));
  const Pose wanted = pose_at(alone, tick);
  for (const Placing& placing : placings) {
    const Pose pose =
        pose_at(scene_of(scene_with(group(placing.keys(), objects), more_keys)), tick);
    for (const std::string& id : alone.object_ids()) {
      const std::vector<Point> points = pose.points("g/" + id);
      ASSERT_EQ(points.size(), wanted.points(id).size()) << id;
      for (std::size_t i = 0; i < points.size(); ++i) {
        ASSERT_THAT(placing.space().from_world(points[i]), IsNear(wanted.points(id)[i], within_px))
            << id << " " << i << " in " << placing.keys();
      }
    }
  }
}

const std::vector<Placing> kUpright{
    {{50, 20}}, {{300, 10}, 0, 0.5, true}, {{0, 0}, 0, 3}, {{9, 9}, 0, 0.1}};
const std::vector<Placing> kTurned{{{50, 20}, 90}, {{300, 10}, -37, 0.5, true}, {{}, 200, 2}};

constexpr const char* kCreature = R"(
  {kind: body, id: head, static: true, at: [{sine: [90, 130]}, 80], angle: {sine: [-20, 30]},
   path: M -20 -10 H 40 L 0 30 Z},
  {kind: tentacle, id: arm, from: {body: head, at: [20, 10]}, angle: 20, curl: [30, 200],
   stiffness: 1.5, sway: 15, collide: false, reach: {for: fly, within: 190}},
  {kind: tentacle, id: twig, from: {tentacle: arm, along: 0.5}, length: 60, angle: -50,
   stiffness: 2, mass: 0.02, collide: false},
  {kind: tentacle, id: vine, from: [300, 0], angle: 60, sway: 20, collide: false},
  {kind: tentacle, id: droop, from: [300, 100], angle: -20, stiffness: 0.6, collide: false},
  {kind: mover, id: fly, route: M 200 200 H 320, radius: 5, mirror: true},
  {kind: tentacle, id: tail, from: {body: fly, at: [-4, 0]}, angle: 170, length: 50, stiffness: 3,
   collide: false},
  {kind: shape, id: hat, follow: head, turn: true, at: [5, -20], radius: 4},
  {kind: trail, id: wake, follow: fly})";

TEST(Group, HoldsTheSamePoseAtAnySize) { expect_similar(kCreature, kUpright, 150, 0.5); }

TEST(Group, TurnsAllThatIsInIt) {
  expect_similar(kCreature, kTurned, 150, 0.5, "physics: {gravity: [0, 0]}");
}

TEST(Group, LoadedRopesComeToRestInTheSameShape) {
  expect_similar(R"(
    {kind: tentacle, id: spring, from: [50, 0], to: bob, joint: elastic, length: 100, damping: 1},
    {kind: body, id: bob, at: [50, 100], radius: 10},
    {kind: tentacle, id: bridge, from: [100, 50], to: [390, 50], length: 330, damping: 1},
    {kind: body, id: floor, static: true, path: M 0 280 H 400 V 300 H 0 Z},
    {kind: body, id: crate, at: [200, 240], path: M -20 -10 H 40 V 20 H -20 Z})",
                 {kUpright.begin(), kUpright.end() - 1}, 600, 1.5);
}

TEST(Group, BodiesStartOffAsItIsTurned) {
  expect_similar(
      "{kind: body, id: ball, at: [10, 20], velocity: [60, 20], spin: 90},"
      "{kind: shape, id: spot, follow: ball, turn: true, at: [20, 0], radius: 2}",
      kTurned, 30, 0.05, "physics: {gravity: [0, 0]}");
}

TEST(Group, GravityStaysTheWorlds) {
  const Scene scene =
      scene_of(scene_with("{kind: body, id: plain, at: [-500, 0]}," +
                          group("angle: 70, scale: 0.25, mirror: true", "{kind: body, id: ball}")));
  const Pose pose = pose_at(scene, 30);
  EXPECT_THAT(point_shown(pose, "g/ball", "at"), IsNear({0, pose.points("plain")[0].y}, 0.01));
}

TEST(Group, InspectShowsTheWorldsPixels) {
  const Pose pose = pose_at(
      scene_of(scene_with(group("at: [100, 50], scale: 0.5, mirror: true",
                                "{kind: tentacle, id: t, from: [20, 0], angle: 0, links: 1, "
                                "width: [30, 10]}, {kind: body, id: b, at: [0, 80], angle: 30}"))),
      0);
  EXPECT_EQ(shown(pose, "g/t", "points"), "[[90,50],[-10,50]]");
  EXPECT_EQ(shown(pose, "g/t", "widths"), "[15,5]");
  EXPECT_EQ(shown(pose, "g/b", "at"), "[100,90]");
  EXPECT_EQ(std::stoi(shown(pose, "g/b", "angle")), -30);
}

TEST(Group, DrawsAsAZoomedViewDoes) {
  const std::string objects = R"(
    {kind: river, path: M 0 90 Q 90 10 200 80, width: 30, banks: true, glow: true},
    {kind: tentacle, from: [20, 20], angle: 10, curl: 90, length: 150, texture: suckers, eye: true},
    {kind: text, text: Hi, at: [120, 130], stroke: red, clip: M 0 0 H 150 V 200 H 0 Z},
    {kind: body, static: true, at: [40, 120], path: M 0 0 H 50 V 20 Z, texture: rock, rough: 2})";
  const Image zoomed =
      picture(scene_of(scene_with(objects), {}, {"scene.size=[200, 150]"}), 0, {.scale = 2});
  const Image grouped = picture(scene_of(scene_with(group("scale: 2", objects))));
  EXPECT_LE(largest_difference(zoomed, grouped), 1);
}

TEST(Group, NestsInsideOthers) {
  const Scene scene = scene_of(scene_with(group(
      "at: [100, 0], scale: 2, mirror: true",
      "{kind: group, at: [10, 0], angle: 90, objects: [{kind: shape, at: [5, 0], radius: 1}]}")));
  EXPECT_THAT(pose_at(scene, 0).points("g/group-1/shape-1")[0], IsNear({80, 10}, 1e-9));
}

constexpr const char* kTwoSquares =
    "{kind: shape, rect: [0, 0, 20, 20], color: red}, {kind: shape, rect: [10, 0, 20, 20], color: "
    "blue}";

TEST(Group, FadesAndBlendsAsAWhole) {
  const Image faded = picture(scene_of(small(group("opacity: 0.5", kTwoSquares))));
  EXPECT_EQ(faded.at(15, 5), faded.at(25, 5));
  EXPECT_NEAR(faded.at(15, 5).a, 128, 1);
  const Image added = picture(scene_of(scene_with(group("blend: add", kTwoSquares))));
  EXPECT_EQ(added.at(15, 5), (Color{0x10, 0x20, 255}));
}

TEST(Group, ClipsInItsOwnCoordinates) {
  const Image image = picture(
      scene_of(small(group("at: [100, 0], scale: 2, clip: M 0 0 H 5 V 99 H 0 Z", kTwoSquares))));
  EXPECT_EQ(image.at(109, 5), kRed);
  EXPECT_EQ(image.at(111, 5).a, 0);
}

TEST(Group, AGlowDoesNotJumpWhenItStartsToFade) {
  const std::string vine = "{kind: tentacle, from: [50, 50], angle: 0, glow: true}";
  EXPECT_LE(largest_difference(picture(scene_of(scene_with(group("opacity: 0.998", vine)))),
                               picture(scene_of(scene_with(vine)))),
            2);
}

TEST(Group, ItsDepthIsThatOfAllInIt) {
  const std::string camera = "camera: {at: [260, 100], zoom: 1.5}";
  const auto drawn = [&](const std::string& objects) {
    return picture(scene_of(scene_with(objects, camera)));
  };
  EXPECT_EQ(
      largest_difference(drawn(group("depth: 0.5", "{kind: body, static: true, at: [200, 150]}")),
                         drawn("{kind: shape, depth: 0.5, at: [200, 150], radius: 24}")),
      0);
}

TEST(Group, APointerTakesWhatItSees) {
  World world(scene_of(small(group("at: [100, 50], angle: 90, scale: 0.5, mirror: true",
                                   "{kind: body, id: ball, at: [40, 0], drag: 5}"))));
  world.step(std::vector<Input>{PointerInput{Phase::kDown, {100, 30}},
                                PointerInput{Phase::kMove, {150, 80}}});
  for (int i = 0; i < 120; ++i) world.step();
  EXPECT_THAT(world.pose().points("g/ball")[0], IsNear({150, 80}, 1));
}

TEST(Group, CarriesItsRootsAndSolidsWhenItMoves) {
  const Scene scene = scene_of(scene_with(
      group("at: {keys: {0: [0, 0], 2: [100, -40]}}",
            "{kind: tentacle, id: vine, from: [300, 0]},"
            "{kind: body, static: true, friction: 2, path: M 0 200 H 150 V 220 H 0 Z},"
            "{kind: body, id: crate, at: [70, 190], path: M -10 -10 H 10 V 10 H -10 Z}")));
  const Pose pose = pose_at(scene, 180);
  EXPECT_THAT(pose.points("g/vine")[0], IsNear({400, -40}, 0.01));
  EXPECT_THAT(pose.points("g/crate")[0], IsNear({170, 150}, 4));
}

TEST(Group, AGameCanMoveIt) {
  World world(scene_of(small(group("scale: 2", "{kind: tentacle, id: vine, from: [5, 0]}"))));
  world.step(std::vector<Input>{SetInput{"g.at", {20, 30}}});
  world.step();
  EXPECT_THAT(world.pose().points("g/vine")[0], IsNear({30, 30}, 0.01));
}

TEST(Group, HoldsALevelAPlayerAndATrigger) {
  Image diagram({160, 96});
  for (int y = 48; y < 96; ++y) {
    for (int x = 0; x < 160; ++x) diagram.at(x, y) = kWhite;
  }
  for (const Placing& placing : std::vector<Placing>{{{200, 0}, 0, 0.5, true}, {{9, 9}, 8, 2}}) {
    const Pose pose = pose_at(
        scene_of(scene_with(group(placing.keys(),
                                  "{kind: level, diagram: d.png}, {kind: player, id: p, at: [60, "
                                  "-60]}, {kind: trigger, id: t, rect: [40, 20, 60, 9]}")),
                 {{"d.png", diagram}}),
        90);
    EXPECT_EQ(shown(pose, "g/p", "supported"), "true");
    EXPECT_NEAR(placing.space().from_world(point_shown(pose, "g/p", "at")).y, 28, 3);
    EXPECT_EQ(shown(pose, "g/t", "fired"), "1");
  }
}

TEST(Group, ATriggerStartsAllThatIsInIt) {
  const Scene scene =
      scene_of(small("{kind: player}, {kind: trigger, action: jump, start: g}," +
                     group("at: [0, 60]", "{kind: mover, id: lift, route: M 100 0 H 900}")));
  EXPECT_THAT(pose_at(scene, 60).points("g/lift")[0], IsNear({100, 60}, 1e-9));
}

TEST(Group, RefusesWhatItPutsOutOfReach) {
  EXPECT_THAT(refusal(small(group("scale: 100", "{kind: body, at: [1e5, 0]}"))),
              HasSubstr("too far out"));
  std::string objects = "{kind: sky, blur: 1}";
  for (int i = 0; i < 4; ++i) objects = group("shadow: true", objects);
  EXPECT_THAT(refusal(small(objects)), HasSubstr(R"("g/g/g/g/sky-1": with its groups, its blurs)"));
}

TEST(Group, RefusesWhatItsScaleMakesTooSmallToSimulate) {
  for (const char* object : {"{kind: tentacle, from: [0, 0]}", "{kind: body}", "{kind: player}",
                             "{kind: body, path: M 0 0 H 9 V 9 Z}",
                             "{kind: group, scale: 0.5, objects: [{kind: sky}]}"}) {
    EXPECT_THAT(refusal(small(group("scale: 0.001", object))), HasSubstr("\"g/")) << object;
  }
}

}  // namespace
}  // namespace tendril::test
