#include <tendril/raster/render.h>

#include <algorithm>
#include <cmath>

#include "raster/src/record/list_data.h"
#include "sim/src/geometry/ribbon.h"
#include "sim/src/geometry/svg_path.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

constexpr std::int64_t kMonth = std::int64_t{30} * 24 * 3600 * kTicksPerSecond;

// The middle of what is red in a row.
double mark_in(const Image& image, int y) {
  double weight = 0;
  double sum = 0;
  for (int x = 0; x < image.width(); ++x) {
    weight += image.at(x, y).r;
    sum += image.at(x, y).r * (x + 0.5);
  }
  return sum / weight;
}

Scene marked_river(const std::string& keys) {
  return scene_of(small("{kind: river, width: 20, texture: m.png, period: 200, " + keys + "}"),
                  {{"m.png", stripes({kBlack, kBlack, kRed, kBlack, kBlack}, 40)}});
}

int brightest_red(const Image& image) {
  int brightest = 0;
  for (const Color pixel : image.pixels()) brightest = std::max(brightest, pixel.r * pixel.a / 255);
  return brightest;
}

TEST(River, HasQualityPointsForEachCurveAndOneMore) {
  const Scene scene = scene_of(small(
      "{kind: river, id: r, color: red, quality: 7, path: M 0 0 Q 30 40 60 0 T 120 0 T 180 0}"));
  const std::vector<Point> points = pose_at(scene, 0).points("r");
  EXPECT_EQ(points.size(), 3 * 7 + 1);
  EXPECT_EQ(points.back(), (Point{180, 0}));
}

TEST(River, KeepsItsWidthAllRoundARightAngledBend) {
  const Path bend = sim::parse_svg_path("M 0 0 Q 200 0 200 200");
  const sim::Polyline exact = sim::sample_path(bend, 1024).front();
  Mesh mesh;
  sim::append_ribbon(mesh, sim::ribs_along(sim::sample_path(bend, 24).front(), std::vector{60.0}),
                     {});
  for (std::size_t i = 2; i < mesh.positions.size(); ++i) {
    const Point between = mix(mesh.positions[i - 2], mesh.positions[i], 0.5);
    EXPECT_NEAR(sim::nearest_on(exact.points, between).distance, 30, 0.3);
  }
}

TEST(River, AtACornerIsTheStrokeOfItsPath) {
  for (const std::string quality : {"1", "3", "24"}) {
    const std::string path = "path: M 20 20 L 120 25 L 90 80 L 190 70";
    const Image river =
        picture(scene_of(small("{kind: river, color: red, width: 24, " + path + "}"), {},
                         {"river-1.quality=" + quality}));
    const Image stroke = picture(
        scene_of(small("{kind: shape, stroke: {color: red, width: 24, cap: butt}, " + path + "}")));
    EXPECT_NEAR(covered_area(river), covered_area(stroke), 8) << quality;
    EXPECT_LE(largest_difference(river, stroke), 100) << quality;
  }
}

TEST(River, WidthsRunFromStartToEnd) {
  const Scene scene = scene_of(
      small("{kind: river, id: r, color: red, quality: 2, width: [10, 50], path: M 0 50 H 200}"));
  EXPECT_NEAR(covered_area(picture(scene)), 200 * 30, 2);
  EXPECT_EQ(shown(pose_at(scene, 0), "r", "widths"), "[10,30,50]");
}

TEST(River, AMarkMovesByTheFlowInOneSecondTowardsTheEnd) {
  EXPECT_NEAR(mark_in(picture(marked_river("path: M 0 50 H 200, flow: 40"), 0), 50), 100, 0.05);
  EXPECT_NEAR(mark_in(picture(marked_river("path: M 0 50 H 200, flow: 40"), 60), 50), 140, 0.05);
  EXPECT_NEAR(mark_in(picture(marked_river("path: M 200 50 H 0, flow: 40"), 60), 50), 60, 0.05);
  EXPECT_NEAR(mark_in(picture(marked_river("path: M 0 50 H 200, flow: -25"), 60), 50), 75, 0.05);
}

TEST(River, AnAnimatedFlowCarriesTheMarkByItsIntegral) {
  const Scene scene = marked_river("path: M 0 50 H 200, flow: {keys: {0: 0, 1: 60}}");
  EXPECT_NEAR(mark_in(picture(scene, 60), 50), 130, 0.05);
}

TEST(River, IsAsSmoothAfterAMonth) {
  const Scene scene = marked_river("path: M 0 50 H 200, flow: 10");
  for (int tick = 0; tick < 3; ++tick) {
    EXPECT_LE(largest_difference(picture(scene, kMonth + tick), picture(scene, tick)), 1);
  }
}

TEST(River, ClampShowsTheTextureOnce) {
  const auto far_end = [](const std::string& wrap) {
    return picture(scene_of(small("{kind: river, path: M 0 50 H 200, flow: 0, period: 40, texture: "
                                  "s.png, wrap: " +
                                  wrap + "}"),
                            {{"s.png", stripes({kRed, kBlue}, 20)}}))
        .at(130, 50);
  };
  EXPECT_EQ(far_end("repeat"), kRed);
  EXPECT_EQ(far_end("clamp"), kBlue);
}

TEST(River, AnAtlasCellRepeatsWithoutBleeding) {
  const Image image = picture(
      scene_of(small("{kind: river, path: M 0 40 Q 100 90 200 40, texture: cell, period: 13.7}",
                     "textures: {cell: {file: atlas.png, rect: [8, 0, 8, 8]}}"),
               {{"atlas.png", stripes({kRed, kBlue, kRed}, 8)}}),
      7);
  EXPECT_EQ(brightest_red(image), 0);
  EXPECT_EQ(image.at(100, 65), kBlue);
}

TEST(River, AHundredAddedToAHundredIsTwoHundred) {
  const std::string grey = "'#646464'";
  const auto over_grey = [&](const std::string& keys) {
    return picture(scene_of(small("{kind: river, path: M 0 50 H 200, " + keys + "}"), {},
                            {"scene.background=" + grey}))
        .at(100, 50);
  };
  EXPECT_EQ(over_grey("blend: add, color: " + grey), (Color{200, 200, 200}));
  EXPECT_EQ(over_grey("color: " + grey + ", glow: {strength: 1, inside: 1, color: " + grey + "}"),
            (Color{200, 200, 200}));
}

TEST(River, BanksAndGlowAreOneAndAHalfAndThreeTimesAsWide) {
  const auto drawn = [](const std::string& keys) {
    return picture(
        scene_of(small("{kind: river, path: M 0 50 H 200, width: 20, color: black, " + keys + "}"),
                 {{"b.png", stripes({kBlue}, 8)}}));
  };
  EXPECT_EQ(covered_area(drawn("banks: b.png")), 200 * 30);
  const Image glow = drawn("glow: true");
  EXPECT_GT(glow.at(100, 25).r, 0);
  EXPECT_EQ(glow.at(100, 19).a, 0);
}

TEST(River, TheGlowPulsesAtItsRate) {
  const Scene scene =
      scene_of(small("{kind: river, path: M 0 50 H 200, width: 20, color: black, "
                     "glow: {color: red, pulse: 0.5, dip: 0.5}}"));
  EXPECT_NEAR(brightest_red(picture(scene, 60)), brightest_red(picture(scene, 0)) / 2.0, 2);
  EXPECT_EQ(picture(scene, 120), picture(scene, 0));
}

TEST(River, AGlowOnTransparencyIsLightWithoutBlack) {
  const Scene scene = scene_of(
      "size: [200, 100]\nobjects: [{kind: river, id: r, path: M 0 50 H 200, width: 20, color: "
      "black, glow: red}]");
  const Color baked = picture(scene, 0, {.only = {"r"}}).at(100, 32);
  EXPECT_EQ(baked.r, 255);
  EXPECT_NEAR(baked.a, picture(scene).at(100, 32).r, 1);
}

TEST(River, NeitherAForkNorATightBendBurns) {
  const auto brightest = [](const std::string& keys) {
    const std::string river =
        "{kind: river, width: 24, color: black, glow: {color: '#640000', inside: 1}, " + keys + "}";
    return brightest_red(picture(scene_of(small(river), {}, {"scene.background=black"})));
  };
  const int straight = brightest("path: M 0 50 H 200");
  EXPECT_LE(brightest("path: M 0 30 Q 300 50 0 70"), straight + 1);
  EXPECT_LE(brightest("path: M 0 70 H 200, branches: [M 20 70 Q 100 -20 180 70]"), straight + 1);
}

TEST(River, TheGlowIsDimmedOnlyOverTheWater) {
  const auto glowing = [](const std::string& keys) {
    const std::string river = "{kind: river, width: 24, color: black, glow: true, " + keys + "}";
    return picture(scene_of(small(river), {}, {"scene.background=black"}));
  };
  const Image alone = glowing("path: M 0 40 H 160");
  const Image forked = glowing("path: M 0 40 H 160, branches: [M 80 40 V 100]");
  for (int x = 60; x < 100; ++x) ASSERT_EQ(forked.at(x, 25), alone.at(x, 25)) << x;
  EXPECT_GT(alone.at(164, 40).r, alone.at(164, 25).r);
}

TEST(River, NoBankCrossesTheWaterAtAFork) {
  Image banks({4, 12}, kRed);
  for (int i = 3 * 4; i < 9 * 4; ++i) banks.pixels()[i] = {255, 0, 0, 0};
  const Image image = picture(
      scene_of(small("{kind: river, width: 24, color: blue, banks: b.png, path: M 0 70 H 200, "
                     "branches: [{path: M 100 66 V 0}]}"),
               {{"b.png", banks}}));
  for (int y = 0; y < 76; ++y) ASSERT_EQ(image.at(100, y), kBlue) << y;
  for (int x = 0; x < 200; ++x) ASSERT_EQ(image.at(x, 70), kBlue) << x;
  EXPECT_EQ(image.at(40, 55), kRed);
  EXPECT_EQ(image.at(115, 20), kRed);
}

TEST(River, ALoopHasNoSeam) {
  const Image image = picture(scene_of(small("{kind: river, width: 16, texture: s.png, path: M 118 "
                                             "26 A 30 30 0 0 1 82 74 A 30 30 0 0 1 118 26 Z}"),
                                       {{"s.png", stripes({kRed, kBlue}, 8)}}));
  for (int y = 23; y < 29; ++y) {
    for (int x = 115; x < 121; ++x) ASSERT_EQ(image.at(x, y).a, 255);
  }
}

// Its pattern is fixed to the picture, and so does not move with the camera.
DisplayList without_dithering(const DisplayList& list) {
  const auto copy = std::make_shared<raster::ListData>(raster::ListData::of(list));
  for (raster::Item& item : copy->items) item.dithering = false;
  return raster::ListData::share(copy);
}

TEST(River, CullingChangesNoPixelAndSkipsWhatIsOutOfView) {
  std::string path = "M 0 50 Q 50 0 100 50";
  for (int x = 200; x <= 2000; x += 100) path += " T " + std::to_string(x) + " 50";
  // No texture is shrunk below half, where its sharpness follows the mean of the mesh in view.
  const std::string yaml = small(
      "{kind: river, width: 20, texture: s.png, banks: s.png, glow: {spread: 4}, path: " + path +
      "}");
  const Files images{{"s.png", stripes({kRed, {0, 0, 255, 100}}, 8)}};
  const DisplayList whole =
      sim::draw_frame(pose_at(scene_of(yaml, images, {"scene.size=[2000,100]"}), 9));
  const DisplayList part =
      sim::draw_frame(pose_at(scene_of(yaml, images, {"scene.camera.at=[1000,50]"}), 9));
  Image expected({200, 100});
  Renderer().render(without_dithering(whole), expected, 900, 0);
  EXPECT_EQ(render(without_dithering(part)), expected);
  const auto vertices = [](const DisplayList& list) {
    return raster::ListData::of(list).meshes.front().mesh->positions.size();
  };
  EXPECT_LT(vertices(part) * 5, vertices(whole));
}

TEST(River, FlowsOverTheSameMesh) {
  const Scene scene = marked_river("path: M 0 50 Q 100 0 200 50");
  const DisplayList first = sim::draw_frame(pose_at(scene, 0));
  const DisplayList later = sim::draw_frame(pose_at(scene, 30));
  EXPECT_EQ(raster::ListData::of(first).meshes[0].mesh, raster::ListData::of(later).meshes[0].mesh);
}

TEST(Lake, HasItsBanksOutsideWhicheverWayItsPathRuns) {
  Image banks({4, 12}, {255, 0, 0, 0});
  std::fill_n(banks.pixels().begin(), 3 * 4, kRed);
  for (const std::string path : {"M 50 30 H 150 V 70 H 50 Z", "M 50 30 V 70 H 150 V 30"}) {
    const Image image = picture(
        scene_of(small("{kind: lake, color: blue, shore: 40, banks: b.png, path: " + path + "}"),
                 {{"b.png", banks}}));
    EXPECT_EQ(image.at(100, 50), kBlue);
    EXPECT_EQ(image.at(100, 24), kRed);
    EXPECT_EQ(image.at(44, 50), kRed);
    EXPECT_EQ(image.at(100, 18).a, 0);
  }
}

TEST(Trail, ReachesBackAlongTheWayThatABodyCame) {
  const Scene scene =
      scene_of(small("{kind: trail, id: t, follow: b, seconds: 0.5, width: 10, gradient: red},"
                     "{kind: body, id: b, at: [0, 50], velocity: [120, 0], radius: 1}"));
  EXPECT_THAT(pose_at(scene, 60).points("t").back(), IsNear({60, 50}, 0.1));
  EXPECT_EQ(picture(scene, 60).at(90, 50), kRed);
  EXPECT_EQ(picture(scene, 60).at(50, 50).a, 0);
}

}  // namespace
}  // namespace tendril::test
