#include <tendril/raster/render.h>

#include "authoring/src/textures/textures.h"
#include "sim/src/geometry/convex_parts.h"
#include "sim/src/geometry/svg_path.h"
#include "support/src/random.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using sim::Axis;

Image drawn(const std::string& objects, std::int64_t tick = 0, const std::string& more_keys = "") {
  return picture(scene_of(small(objects, more_keys), {{"s.png", stripes({kRed, kBlue}, 8, 20)}}),
                 tick);
}

TEST(Parallax, TheOffsetWrapsAtTheImagesSize) {
  const Scene scene =
      scene_of(small("{kind: parallax, id: p, texture: t.png, speed: 130}, "
                     "{kind: parallax, id: up, texture: t.png, speed: 1, angle: -90}"),
               {{"t.png", Image({512, 64})}});
  EXPECT_EQ(shown(pose_at(scene, 600), "p", "offset"), "[276,0]");
  EXPECT_EQ(shown(pose_at(scene, 600), "up", "offset"), "[0,54]");
}

TEST(Parallax, AGrowingOffsetMovesThePictureLeft) {
  const Image image = drawn("{kind: parallax, texture: s.png, speed: 3}", 60);
  EXPECT_EQ(image.at(4, 0), kRed);
  EXPECT_EQ(image.at(5, 0), kBlue);
}

TEST(Parallax, RepeatsAsAsked) {
  EXPECT_EQ(covered_area(drawn("{kind: parallax, texture: s.png, at: [30, 30]}")), 200 * 20);
  EXPECT_EQ(covered_area(drawn("{kind: parallax, texture: s.png, at: [30, 30], repeat: y}")),
            16 * 100);
  EXPECT_EQ(covered_area(drawn("{kind: parallax, texture: s.png, at: [30, 30], repeat: both}")),
            200 * 100);
}

TEST(Parallax, HasNoSeamOrGapAtAnyZoomOrOffset) {
  const Scene scene = scene_of(
      small(
          "{kind: parallax, texture: t.png, repeat: both, speed: 7.3, angle: 33, at: [0.3, 0.7]}"),
      {{"t.png", Image({7, 5}, kRed)}});
  for (const sim::View& view :
       {sim::View{}, {.scale = 0.37}, {.zoom = 3.3, .pan_px = {11.1, -4.7}}, {.zoom = 0.21}}) {
    const Image image = picture(scene, 13, view);
    EXPECT_EQ(largest_difference(image, Image(image.size(), kRed)), 0);
  }
}

TEST(Parallax, ABandsBottomDoesNotBleedIntoItsTop) {
  Image hills({8, 20});
  std::fill(hills.pixels().begin() + 80, hills.pixels().end(), kRed);
  const Scene scene = scene_of(
      small("{kind: parallax, texture: t.png, at: [0, 30.25], scale: 1.5}"), {{"t.png", hills}});
  const Image image = picture(scene);
  for (int y = 28; y < 40; ++y) EXPECT_EQ(image.at(50, y).a, 0) << y;
  EXPECT_EQ(image.at(50, 59), kRed);
}

TEST(Parallax, IsAsSmoothAfterAMonth) {
  const std::int64_t month = std::int64_t{30} * 24 * 3600 * kTicksPerSecond;
  const std::string layer = "{kind: parallax, texture: s.png, speed: 13}";
  EXPECT_LE(largest_difference(drawn(layer, month + 1), drawn(layer, 1)), 1);
  EXPECT_GT(largest_difference(drawn(layer, month + 1), drawn(layer, month)), 40);
}

TEST(Parallax, DepthIsTheShareOfTheCamerasMovement) {
  const auto at_depth = [](const std::string& depth) {
    return drawn("{kind: parallax, texture: s.png, depth: " + depth + "}", 0,
                 "camera: {at: [104, 50]}");
  };
  EXPECT_EQ(at_depth("0"), drawn("{kind: parallax, texture: s.png}"));
  EXPECT_EQ(at_depth("0.5"), drawn("{kind: parallax, texture: s.png, at: [-2, 0]}"));
  EXPECT_EQ(at_depth("1"), drawn("{kind: parallax, texture: s.png, at: [-4, 0]}"));
}

TEST(Parallax, AnAnimatedTintLooksAsAConstantOneDoes) {
  const Image constant = drawn("{kind: parallax, texture: s.png, tint: '#804020'}");
  EXPECT_EQ(constant.at(3, 3), (Color{128, 0, 0}));
  EXPECT_LE(largest_difference(
                drawn("{kind: parallax, texture: s.png, tint: {keys: {0: '#804020', 1: red}}}"),
                constant),
            1);
}

TEST(Textures, TheBuiltInOnesAreSeededAndTile) {
  for (const std::string& name : sim::built_in_texture_names()) {
    const auto make = [&](const char* seed, int threads) {
      return sim::built_in_texture(name, {{"size", "[192, 64]"}, {"seed", seed}}, threads);
    };
    const Image image = make("3", 1);
    EXPECT_EQ(image, make("3", 3)) << name;
    EXPECT_EQ(image == make("4", 1), name == "rope" || name == "chain" || name == "glow") << name;
    // The rope's stripes change colour at its edge, as they do in its middle.
    if (name != "rope") {
      EXPECT_FALSE(sim::measure_seam(image, Axis::kX).shows()) << name;
    }
    if (name != "ridges" && name != "rope" && name != "suckers") {
      EXPECT_FALSE(sim::measure_seam(image, Axis::kY).shows()) << name;
    }
  }
}

TEST(Textures, AnySizeWorks) {
  for (const std::string& name : sim::built_in_texture_names()) {
    for (const char* size : {"[1, 1]", "[300, 1]", "[1, 300]"}) {
      EXPECT_NO_THROW(
          sim::built_in_texture(name, {{"size", size}, {"detail", "0.1"}, {"colors", "red"}}, 1))
          << name;
    }
  }
}

TEST(Textures, AScenesOwnIsWhatItDraws) {
  const Scene scene =
      scene_of(small("{kind: sprite, texture: hot, anchor: [0, 0]}",
                     "seed: 9\ntextures: {hot: {generate: lava, size: [200, 100]}}"));
  EXPECT_EQ(sim::scene_texture(scene, "hot", 1), picture(scene));
}

TEST(Textures, RollingTwiceByHalfGivesBackTheImage) {
  const Image image = sim::built_in_texture("cobbles", {{"size", "[32, 16]"}}, 1);
  const Image once = sim::rolled(image, 16, 8);
  EXPECT_EQ(once.at(16, 8), image.at(0, 0));
  EXPECT_NE(once, image);
  EXPECT_EQ(sim::rolled(once, 16, 8), image);
  EXPECT_EQ(sim::rolled(sim::rolled(image, 1300, -77), -1300, 77), image);
}

TEST(Textures, MendingRemovesASeamAndLeavesTheMiddle) {
  Image ramp({64, 4});
  for (int i = 0; i < 64 * 4; ++i) ramp.pixels()[i] = {static_cast<std::uint8_t>(i % 64 * 2), 0, 0};
  EXPECT_EQ(sim::measure_seam(ramp, Axis::kX).across_edge, 126);
  EXPECT_EQ(sim::measure_seam(ramp, Axis::kX).nearby, 2);
  EXPECT_FALSE(sim::measure_seam(ramp, Axis::kY).shows());
  const Image mended = sim::mended(ramp, Axis::kX, 16);
  EXPECT_EQ(sim::measure_seam(mended, Axis::kX).across_edge, 0);
  EXPECT_EQ(mended.at(30, 1), ramp.at(30, 1));
}

TEST(Sprite, PlaysTheFramesOfASheet) {
  const std::string sprite =
      "{kind: sprite, texture: s.png, grid: [2, 1], rate: 10, at: [100, 50], scale: 3}";
  for (const auto& [tick, color] : {std::pair{0, kRed}, {5, kRed}, {6, kBlue}, {12, kRed}}) {
    const Image image = drawn(sprite, tick);
    EXPECT_EQ(image.at(88, 50), color);
    EXPECT_EQ(image.at(111, 50), color);
    EXPECT_EQ(covered_area(image), 24 * 60);
  }
}

TEST(Sprite, GlidesIfItIsSmoothAndMeetsItsNeighbourWithoutACrack) {
  const auto row = [](const std::string& keys) {
    const std::string common = ", texture: s.png, size: [10, 10], " + keys + "}";
    const Image image = drawn("{kind: sprite, at: [15.25, 50]" + common +
                              ", {kind: sprite, at: [25.25, 50]" + common);
    return std::array<int, 3>{image.at(10, 50).a, image.at(20, 50).a, image.at(30, 50).a};
  };
  EXPECT_THAT(row("smooth: true"), testing::ElementsAre(191, 255, 64));
  EXPECT_THAT(row("tint: {keys: {0: white, 1: red}}"), testing::ElementsAre(191, 255, 64));
  EXPECT_THAT(row("smooth: false"), testing::ElementsAre(255, 255, 0));
}

TEST(Sky, HasNoBands) {
  const Image image = drawn("{kind: sky, gradient: ['#101010', '#131313']}");
  for (int top = 0; top < 96; top += 8) {
    int sum = 0;
    for (int i = 0; i < 64; ++i) sum += image.at(i % 8, top + i / 8).r;
    EXPECT_NEAR(sum / 64.0, 16 + 3 * (top + 4) / 100.0, 0.1) << top;
  }
}

TEST(Sprite, RidesOnABody) {
  const Image image = drawn(
      "{kind: body, id: b, at: [20, 50], velocity: [60, 0], opacity: 0},"
      "{kind: sprite, texture: s.png, follow: b, at: [0, -30]}",
      60);
  EXPECT_EQ(image.at(76, 20), kRed);
}

TEST(Sky, RunsFromTopToBottom) {
  const Image image = drawn("{kind: sky, gradient: [black, white]}");
  EXPECT_NEAR(image.at(0, 25).r, 65, 1);
  EXPECT_NEAR(image.at(199, 75).r, 193, 1);
}

TEST(Shape, IsFilledAndStroked) {
  const Image image = drawn(
      "{kind: shape, at: [50, 20], rect: [0, 0, 60, 40], color: red, stroke: {color: blue, width: "
      "4, join: miter}}");
  EXPECT_EQ(image.at(80, 40), kRed);
  EXPECT_EQ(image.at(48, 18), kBlue);
  EXPECT_EQ(covered_area(image), 64 * 44);
}

TEST(Text, IsAlignedAboutItsPlace) {
  const auto letter = [](const std::string& align) {
    return drawn("{kind: text, text: I, size: 100, at: [100, 90], color: red, align: " + align +
                 "}");
  };
  EXPECT_EQ(letter("left").at(118, 50), kRed);
  EXPECT_EQ(letter("center").at(100, 50), kRed);
  EXPECT_EQ(letter("right").at(82, 50), kRed);
  EXPECT_EQ(letter("centre").at(100, 90).a, 0);
}

TEST(EveryObject, TakesOpacityBlendAndClip) {
  for (const std::string object :
       {"kind: tentacle, from: [0, 50], to: [200, 50], color: red",
        "kind: body, at: [100, 50], color: red, stroke: red",
        "kind: river, path: M 0 50 H 200, color: red",
        "kind: lake, path: M 0 0 H 200 V 99 H 0, color: red",
        "kind: parallax, texture: s.png, repeat: both, scale: 40", "kind: sky, gradient: red",
        "kind: sprite, texture: s.png, at: [160, 50], scale: 20",
        "kind: shape, radius: 500, color: red",
        "kind: text, text: I, size: 100, at: [100, 90], align: centre, color: red"}) {
    const auto over_grey = [&](const std::string& keys) {
      const std::string start = "{kind: sky, gradient: gray}, {" + object + ", ";
      return drawn(start + keys + "}");
    };
    SCOPED_TRACE(object);
    EXPECT_EQ(over_grey("opacity: 0.5").at(100, 50), (Color{192, 64, 64}));
    EXPECT_EQ(over_grey("blend: add").at(100, 50), (Color{255, 128, 128}));
    EXPECT_EQ(over_grey("blend: multiply").at(100, 50), (Color{128, 0, 0}));
    EXPECT_EQ(over_grey("blend: screen").at(100, 50), (Color{255, 128, 128}));
    const Image clipped = over_grey("clip: M 0 0 H 100 V 100 H 0");
    EXPECT_EQ(clipped.at(99, 50), kRed);
    EXPECT_EQ(clipped.at(100, 50), (Color{128, 128, 128}));
  }
}

TEST(Animation, KeysAndSines) {
  const auto radius = [](const std::string& value, int tick) {
    return std::stod(
        shown(pose_at(scene_of(small("{kind: shape, id: s, radius: " + value + "}")), tick), "s",
              "radius"));
  };
  EXPECT_EQ(radius("{keys: {1: 10, 3: 50}}", 0), 10);
  EXPECT_EQ(radius("{keys: {1: 10, 3: 50}}", 90), 20);
  EXPECT_EQ(radius("{keys: [[1, 10], [3, 50]]}", 600), 50);
  EXPECT_EQ(radius("{keys: {1: 10, 3: 50}, loop: true}", 270), 20);
  EXPECT_EQ(radius("{keys: {1: 10, 3: 50}, ease: smooth}", 90), 16.25);
  EXPECT_EQ(radius("{keys: {1: 10, 3: 50}, ease: step}", 179), 10);
  EXPECT_NEAR(radius("{sine: [10, 50], rate: 1}", 0), 30, 1e-9);
  EXPECT_NEAR(radius("{sine: [10, 50], rate: 1}", 15), 50, 1e-9);
  EXPECT_NEAR(radius("{sine: [10, 50], rate: 1, phase: -90}", 0), 10, 1e-9);
}

TEST(Animation, ColoursAndSingleItemsOfAList) {
  const Pose pose =
      pose_at(scene_of(small("{kind: shape, id: s, radius: 5, at: [7, {keys: {0: 0, 1: 60}}], "
                             "color: {keys: {0: black, 1: '#c86400'}}}")),
              30);
  EXPECT_EQ(shown(pose, "s", "at"), "[7,30]");
  EXPECT_EQ(shown(pose, "s", "color"), R"("#643200")");
}

TEST(Camera, PansZoomsAndStaysInItsLimits) {
  const auto middle_of = [](const std::string& camera, Point world) {
    return sim::world_to_picture(pose_at(scene_of(small("", "camera: " + camera)), 0), {})(world);
  };
  EXPECT_EQ(middle_of("{}", {10, 20}), (Point{10, 20}));
  EXPECT_EQ(middle_of("{at: [500, 500], zoom: 2}", {510, 500}), (Point{120, 50}));
  EXPECT_EQ(middle_of("{at: [-500, 70], limits: [0, 0, 1000, 100]}", {0, 0}), (Point{0, 0}));
}

TEST(Camera, FollowsABodyWithLag) {
  const auto hero_in_picture = [](const std::string& lag) {
    const Pose pose =
        pose_at(scene_of(small("{kind: body, id: b, at: [900, 0], velocity: [100, 0]}",
                               "camera: {follow: b, lag: " + lag + "}")),
                120);
    return sim::world_to_picture(pose, {})(pose.points("b")[0]);
  };
  EXPECT_THAT(hero_in_picture("0"), IsNear({100, 50}, 1e-9));
  EXPECT_THAT(hero_in_picture("0.2"), IsNear({120, 50}, 1));
}

TEST(View, FitsAWindowWithinItsSlack) {
  const Pose pose = pose_at(scene_of("size: [1280, 720]\nview: {slack: 0.1}\nobjects: []"), 0);
  const auto fitted = [&](PixelSize window) {
    return sim::draw_frame(pose, {.window = window}).size();
  };
  EXPECT_EQ(fitted({2560, 1080}), (PixelSize{2112, 1080}));
  EXPECT_EQ(fitted({1024, 768}), (PixelSize{1024, 640}));
  EXPECT_EQ(fitted({1300, 720}), (PixelSize{1300, 720}));
}

TEST(View, OnlyDrawsTheNamedObjectsOnTransparency) {
  const Scene scene = scene_of(
      "size: [40, 40]\nobjects: [{kind: sky}, {kind: shape, id: s, rect: [0, 0, 10, 10]}]");
  EXPECT_EQ(covered_area(picture(scene, 0, {.only = {"s"}})), 100);
  EXPECT_THROW(picture(scene, 0, {.only = {"z"}}), InputError);
  EXPECT_THROW(picture(scene, 0, {.scale = 1000}), InputError);
}

TEST(Pose, DrawsUnderTheCanvasesTransformAndStaysInsideItsSize) {
  Canvas canvas({100, 100});
  canvas.translate({10, 10});
  canvas.scale(0.25, 0.25);
  pose_at(scene_of(small("{kind: shape, radius: 999}")), 0).draw(canvas);
  EXPECT_EQ(covered_area(render(canvas.finish())), 50 * 25);
}

TEST(SvgPath, ReadsEveryCommandInEveryForm) {
  const auto points = [](const char* data) {
    const Path path = sim::parse_svg_path(data);
    return std::vector(path.points().begin(), path.points().end());
  };
  EXPECT_EQ(points("m10,10 20-5h5v.5e1z"), points("M 10 10 L 30 5 L 35 5 L 35 10 Z"));
  EXPECT_EQ(points("M0 0q5 5 10 0t10 0"), points("M 0 0 Q 5 5 10 0 Q 15 -5 20 0"));
  EXPECT_EQ(points("M0 0c1 2 3 4 5 5s1 1 2 0"), points("M 0 0 C 1 2 3 4 5 5 C 7 6 6 6 7 5"));
  const auto area = [](const char* data) {
    return sim::signed_area(sim::flatten_path(sim::parse_svg_path(data), 0.001)[0]);
  };
  EXPECT_NEAR(area("M 10 0 A 10 10 0 0 1 0 10 L 0 0"), 78.54, 0.1);
  EXPECT_NEAR(area("M10 0a10 10 0 10-10 10L0 0"), -235.62, 0.2);
  EXPECT_NEAR(area("M 0 0 A 1 2 90 0 1 40 0"), 314.16, 0.3);
}

TEST(ConvexParts, CoverAnyOutlineExactly) {
  Random random(11);
  for (int round = 0; round < 40; ++round) {
    Path path;
    for (int i = random.integer(3, 14); i > 0; --i)
      path.line_to({random.integer(0, 12) * 5.0, random.integer(0, 12) * 5.0});
    double area = 0;
    for (const sim::Polygon& part : sim::convex_parts(path, 8)) {
      ASSERT_LE(part.size(), 8);
      for (std::size_t i = 0; i < part.size(); ++i) {
        const Point corner = part[(i + 1) % part.size()];
        ASSERT_GT(cross(corner - part[i], part[(i + 2) % part.size()] - corner), 0);
      }
      area += sim::signed_area(part);
    }
    Canvas canvas({240, 240});
    canvas.scale(4, 4);
    canvas.fill(path, kRed);
    EXPECT_NEAR(area, covered_area(render(canvas.finish(), {.threads = 1})) / 16, 8 + area * 0.02)
        << round;
  }
}

}  // namespace
}  // namespace tendril::test
