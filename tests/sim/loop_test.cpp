#include "authoring/src/export/loop.h"

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "sim/src/model/pose_data.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kTicks = 90;

sim::Loop loop_of(const std::string& objects, const std::string& more_keys = "",
                  const sim::View& view = {}) {
  std::string yaml = fmt::format(
      "size: [200, 160]\ntextures: {{tile: {{generate: lava, size: [64, 32]}}}}\n{}\nobjects: [{}]",
      more_keys, objects);
  return {"cave.yaml", {.read = [&](const auto&, std::size_t) { return yaml; }}, kTicks, view};
}

Image picture_of(const Pose& pose) { return render(sim::draw_frame(pose)); }

double farthest_px(const std::vector<Point>& from, const std::vector<Point>& to) {
  double most = 0;
  for (std::size_t i = 0; i < from.size(); ++i) most = std::max(most, distance(from[i], to[i]));
  return most;
}

TEST(Loop, WhatMovesByTheClockMovesAndComesBack) {
  std::istringstream cases(
      R"({kind: river, path: M 0 80 H 200, texture: tile, flow: 37, glow: {pulse: 0.9}}
{kind: river, path: M 0 80 H 200, texture: tile, wrap: mirror, flow: {sine: [10, 190]}}
{kind: river, path: M 0 40 H 200, texture: tile, branches: [{path: M 90 40 V 160, width: 17}]}
{kind: river, path: M 20 20 H 90 V 90 Z M 110 20 H 190 V 150 Z, width: 12, texture: tile}
{kind: lake, path: M 0 0 H 200 V 160 H 0 Z, texture: tile, flow: -50, angle: 20}
{kind: parallax, texture: tile, speed: 0.5, angle: 10}
{kind: parallax, texture: tile, speed: -130, angle: 37, scale: 1.3, repeat: both}
{kind: sprite, texture: tile, grid: [4, 2], rate: 7, at: [50, 50]}
{kind: shape, rect: [20, 20, 100, 90], stroke: {width: 4, dashes: [5, 9, 3], march: 31}}
{kind: shape, radius: 20, at: [{noise: [20, 180], rate: 1.1}, {sine: [40, 90], phase: 20}]}
{kind: shape, radius: 50, color: {keys: {0: red, 0.4: blue, 0.9: white}, loop: true}}
{kind: shape, radius: {keys: {0: 10, 0.3: 90, 0.8: 10}}}
{kind: mover, route: M 20 20 L 180 100, radius: 9, speed: 170}
{kind: body, static: true, path: M 0 -9 H 200 V 9 H 0 Z, at: [0, 120]}, {kind: player, at: [90, 60]}
{kind: mover, id: m, route: M 20 20 H 180 V 99 Z, radius: 4}, {kind: trail, follow: m}
{kind: particles, from: [100, 150], rate: 13.3, life: [1, 4], wander: 9, twinkle: 1, warm: false}
{kind: particles, from: [{sine: [20, 180]}, 150], rate: {noise: [5, 50]}, burst: 9, life: 1.2}
{kind: mover, id: m, route: M 20 20 H 180 V 99 Z, radius: 4}, {kind: particles, from: m, life: 1}
{kind: light, at: [90, 80], haze: 1, strength: {noise: [0, 1], rate: 3}}
{kind: shape, radius: 70}, {kind: lake, path: M 0 70 H 200 V 160 H 0 Z, reflect: {ripple: 9, rate: 0.4}})");
  for (std::string object; std::getline(cases, object);) {
    const sim::Loop loop = loop_of(object);
    const sim::Poses poses = loop.play();
    const Image first = picture_of(poses(0));
    EXPECT_GT(largest_difference(first, picture_of(poses(20))), 30) << object;
    EXPECT_LE(largest_difference(first, picture_of(poses(kTicks))), 2) << object;
  }
}

TEST(Loop, ReportsTheLeastChangesOfWhatShows) {
  const std::string objects =
      "{kind: river, id: lava, path: M 0 80 H 200, period: 30, flow: 47, glow: {pulse: 2}},"
      "{kind: parallax, id: far, texture: tile, speed: 1, opacity: {sine: [0, 1], rate: 1.9}}";
  EXPECT_THAT(loop_of(objects).changes(),
              ElementsAre("lava.flow: 47 -> 40 px/s", "far.opacity.rate: 1.9 -> 2 Hz",
                          HasSubstr("far.speed: 1 -> 0 px/s; it stands still")));
  EXPECT_THAT(loop_of(objects, "", {.only = {"lava"}}).changes(),
              ElementsAre("lava.flow: 47 -> 40 px/s"));
}

TEST(Loop, TentaclesCloseWithoutAJumpOrAStretchedLink) {
  for (const char* keys : {"sway: 25", "sway: 30, stiffness: 2, angle: -90, sway_rate: 1.4",
                           "sway: {noise: [5, 40]}, curl: 200, stiffness: 0.5",
                           "angle: 0, sway: 40, damping: 0", "to: [160, 20], sway: 50, damping: 0",
                           "to: weight, sway: 20", "to: weight, sway: 60, damping: 0.02"}) {
    const sim::Loop loop = loop_of(
        fmt::format("{{kind: tentacle, id: vine, from: [60, 20], length: 140, links: 10, {}}},"
                    "{{kind: body, id: weight, at: [60, 160], radius: 3}}",
                    keys),
        "physics: {wind: [150, 0]}", {.only = {"vine"}});
    const sim::Poses poses = loop.play();
    const std::vector<Point> first = poses(0).points("vine");
    std::vector<Point> last = first;
    double largest_step_px = 0;
    for (int tick = 1; tick < kTicks; ++tick) {
      const std::vector<Point> points = poses(tick).points("vine");
      largest_step_px = std::max(largest_step_px, farthest_px(last, points));
      for (int i = 0; i < 10; ++i)
        ASSERT_NEAR(distance(points[i], points[i + 1]), 14, 0.14) << keys;
      last = points;
    }
    EXPECT_GT(largest_step_px, 0.01) << keys;
    EXPECT_LE(farthest_px(last, first), largest_step_px) << keys;
    EXPECT_LT(farthest_px(poses(kTicks).points("vine"), first), 0.01) << keys;
    EXPECT_THAT(loop.changes(), Contains(HasSubstr("warmed up")));
  }
}

TEST(Loop, NamesWhatCannotLoop) {
  const std::string falling = "{kind: body, id: it, at: [90, 0], radius: 5}";
  for (const std::string& objects :
       std::vector<std::string>{falling, "{kind: hydra, id: it, at: [90, 90]}",
                                "{kind: shape, id: it, radius: {keys: {0: 1, 1: 50}}}",
                                "{kind: mover, id: it, route: M 0 0 H 90, radius: 5, repeat: once}",
                                "{kind: river, id: it, path: M 0 0 H 90, wrap: clamp, flow: 5}"}) {
    EXPECT_THAT(refusal_of([&] { loop_of(objects); }),
                AllOf(HasSubstr("cave.yaml:4:"), HasSubstr("\"it\""), HasSubstr("cannot loop")));
  }
  const auto refusal_beside_it = [&](const std::string& shown) {
    return refusal_of([&] { loop_of(falling + "," + shown, "", {.only = {"shown"}}); });
  };
  EXPECT_THAT(refusal_beside_it("{kind: shape, id: shown, radius: 5, follow: it}"),
              HasSubstr("\"it\""));
  EXPECT_THAT(
      refusal_beside_it(
          "{kind: body, id: shown, static: true, at: [40, 40], radius: 30, eye: {watch: it}}"),
      HasSubstr("\"shown\""));
}

TEST(Noise, StaysInItsRangeAndHasAnExactIntegral) {
  for (const double rate_hz : {0.0, 0.2, 7.0}) {
    const sim::Track noise{.motion = sim::Track::Motion::kNoise,
                           .keys = {{10}, {30}},
                           .rate_hz = rate_hz,
                           .phase_degrees = -400,
                           .noise_seed = 5};
    constexpr double kStepS = 1e-3;
    double sum = 0;
    for (int i = 0; i < 20'000; ++i) {
      const double value = noise.at((i + 0.5) * kStepS, 0);
      ASSERT_NEAR(value, 20, 10);
      ASSERT_NEAR(value, noise.at(i * kStepS, 0), 0.25);
      sum += value * kStepS;
      ASSERT_NEAR(noise.travel((i + 1) * kStepS, 0), sum, 1e-3);
    }
  }
}

TEST(Noise, HasAStreamForEachSeedObjectAndKey) {
  const std::string keys = "kind: shape, radius: {noise: [0, 90]}, angle: {noise: [0, 90]}";
  const auto value = [&](const std::string& ids, int seed, const char* id, const char* key) {
    std::string objects;
    for (const char one : ids) objects += fmt::format("{{id: {}, {}}},", one, keys);
    return shown(pose_at(scene_of(small(objects, fmt::format("seed: {}", seed))), 100), id, key);
  };
  const std::string own = value("ab", 1, "b", "radius");
  EXPECT_EQ(value("b", 1, "b", "radius"), own);
  EXPECT_NE(value("ab", 2, "b", "radius"), own);
  EXPECT_NE(value("ab", 1, "a", "radius"), own);
  EXPECT_NE(value("ab", 1, "b", "angle"), own);
}

}  // namespace
}  // namespace tendril::test
