// Blur, shadows, light, bloom, reflections and gradients' stops.

#include <fmt/core.h>
#include <tendril/raster/canvas.h>
#include <tendril/raster/render.h>

#include <cmath>

#include "raster/src/formats/draw_list/replay.h"
#include "raster/src/formats/draw_list/writer.h"
#include "raster/src/record/list_data.h"
#include "sim/src/geometry/angles.h"
#include "tests/helpers/folders.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using ::testing::HasSubstr;

Image drawn(const std::string& objects, const std::string& keys = "", std::int64_t tick = 0) {
  return picture(scene_of("size: [200, 100]\nphysics: { gravity: [0, 0] }\n" + keys +
                          "\nobjects: [" + objects + "]"),
                 tick);
}

Image in_the_dark(const std::string& objects, std::int64_t tick = 0) {
  return drawn(objects, "background: white\nlighting: { ambient: black }", tick);
}

int brightest(const Image& image, const PixelRect& area) {
  int most = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) most = std::max<int>(most, image.at(x, y).r);
  }
  return most;
}

double share_below(double deviations) { return 0.5 * std::erfc(-deviations / std::sqrt(2.0)); }

TEST(Blur, IsAGaussianOfThatDeviationWhichGrowsWithThePicture) {
  const Scene scene = scene_of(
      "size: [200, 100]\nobjects: [{ kind: shape, rect: [100, -99, 300, 300], color: white, blur: "
      "6 }]");
  for (const int scale : {1, 2}) {
    const Image image = picture(scene, 0, {.scale = 1.0 * scale});
    for (int x = 70 * scale; x < 130 * scale; ++x)
      EXPECT_NEAR(image.at(x, 0).r, 255 * share_below(((x + 0.5) / scale - 100) / 6), 4) << x;
  }
}

TEST(Blur, LeavesNoRimOnWhatFillsTheViewAndReachesInFromOutside) {
  EXPECT_EQ(drawn("{ kind: sky, gradient: [red, red], blur: 10 }").at(0, 0), kRed);
  EXPECT_GT(drawn("{ kind: shape, rect: [-60, 0, 55, 100], color: red, blur: 10 }").at(0, 50).r,
            60);
}

TEST(Shadow, LiesAtItsOffsetAndFadesWithItsObjectAsOne) {
  const Image image = drawn(
      "{ kind: shape, rect: [20, 20, 60, 60], color: white, opacity: 0.5,"
      "  shadow: { color: black, blur: 4, offset: [30, 0] } }",
      "background: white");
  EXPECT_EQ(image.at(70, 50), kWhite);
  for (int x = 95; x < 125; ++x)
    EXPECT_NEAR(image.at(x, 50).r, 127.5 + 127.5 * share_below((x + 0.5 - 110) / 4), 3) << x;
}

TEST(Lighting, MultipliesByTheAmbientPlusTheLights) {
  const Image image = drawn("{ kind: light, at: [50.5, 50.5], radius: 40, color: '#ff8000' }",
                            "background: '#808080'\nlighting: { ambient: '#404080' }");
  const Color far = image.at(91, 50);
  EXPECT_THAT((std::vector<double>{1.0 * far.r, 1.0 * far.g, 1.0 * far.b}),
              ::testing::Pointwise(::testing::DoubleNear(1), {32.1, 32.1, 64.3}));
  const Color centre = image.at(50, 50);
  EXPECT_THAT((std::vector<double>{1.0 * centre.r, 1.0 * centre.g, 1.0 * centre.b}),
              ::testing::Pointwise(::testing::DoubleNear(1), {160.1, 96.4, 64.3}));
  for (int x = 50; x < 91; ++x) {
    EXPECT_LE(image.at(x + 1, 50).r, image.at(x, 50).r + 1);
    EXPECT_GE(image.at(x + 1, 50).r, image.at(x, 50).r - 8);
  }
}

TEST(Lighting, LeavesAloneWhatShinesByItselfInItsPlaceInTheOrder) {
  const Image image = in_the_dark(
      "{ kind: shape, rect: [0, 0, 100, 100], color: red, lit: false },"
      "{ kind: shape, rect: [50, 0, 20, 100], color: white },"
      "{ kind: shape, rect: [70, 0, 20, 100], color: '#ffffff80' },"
      "{ kind: shape, rect: [120, 0, 20, 100], color: blue, blend: add },"
      "{ kind: shape, rect: [140, 0, 20, 100], color: blue, blend: add, lit: true },"
      "{ kind: shape, rect: [180, 0, 20, 100], color: white, ui: top_left }");
  EXPECT_EQ(image.at(20, 50), kRed);
  EXPECT_EQ(image.at(60, 50), kBlack);
  EXPECT_EQ(image.at(80, 50), (Color{127, 0, 0}));
  EXPECT_EQ(image.at(110, 50), kBlack);
  EXPECT_EQ(image.at(130, 50), kBlue);
  EXPECT_EQ(image.at(150, 50), kBlack);
  EXPECT_EQ(image.at(190, 50), kWhite);
}

TEST(Lighting, KeepsAlphaAndReachesIntoGroups) {
  const Image image = picture(scene_of(small(
      "{ kind: group, opacity: 0.5, objects: [{ kind: shape, rect: [0, 0, 40, 40], color: red },"
      "   { kind: shape, rect: [40, 0, 40, 40], color: red, lit: false }] },"
      "{ kind: group, lit: false, objects: [{ kind: shape, rect: [80, 0, 40, 40], color: red }] }",
      "lighting: black")));
  EXPECT_EQ(image.at(20, 20), (Color{0, 0, 0, 128}));
  EXPECT_EQ(image.at(60, 20), (Color{255, 0, 0, 128}));
  EXPECT_EQ(image.at(100, 20), kRed);
  EXPECT_EQ(image.at(150, 50).a, 0);
}

TEST(Light, ShinesInItsConeAndGoesWithWhatItFollows) {
  const Image image = in_the_dark(
      "{ kind: body, id: hero, at: [40, 50], radius: 8, casts: true, velocity: [60, 0] },"
      "{ kind: light, follow: hero, radius: 90, cone: 60, angle: 180 }",
      60);
  EXPECT_GT(image.at(70, 50).r, 100);
  EXPECT_EQ(brightest(image, {0, 0, 200, 100}), brightest(image, {70, 40, 31, 20}));
  EXPECT_EQ(brightest(image, {101, 0, 99, 100}), 0);
  EXPECT_EQ(image.at(70, 25).r, 0);
}

TEST(Light, ShowsInTheAirByItsHaze) {
  const Image image = drawn(
      "{ kind: light, at: [50.5, 50.5], radius: 150, haze: 0.5 },"
      "{ kind: shape, rect: [80, 0, 5, 100], color: black, casts: true }");
  EXPECT_NEAR(image.at(50, 50).r, 128, 2);
  EXPECT_EQ(brightest(image, {80, 0, 120, 100}), 0);
}

class Casting : public ::testing::TestWithParam<const char*> {};

TEST_P(Casting, DarkensWhatLiesBehindItOnlyIfItCasts) {
  const Image wall = stripes({kBlack, kWhite, kBlack}, 16, 16);
  for (const bool casts : {false, true}) {
    const Image image = picture(scene_of(
        fmt::format(
            "size: [200, 100]\nbackground: white\nlighting: black\nobjects: [{{ kind: light, "
            "at: [20, 50], radius: 400, size: 2 }}, {{ {}, casts: {} }}]",
            GetParam(), casts),
        {{"wall.png", wall}}));
    EXPECT_EQ(brightest(image, {130, 46, 60, 8}) == 0, casts);
    EXPECT_GT(image.at(50, 50).r, 200);
    EXPECT_GT(image.at(105, 2).r, 100);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Kinds, Casting,
    ::testing::Values("kind: body, at: [100, 50], radius: 12",
                      "kind: body, at: [100, 50], path: M -9 -9 V 9 H 9 V -9 Z, angle: 20",
                      "kind: mover, route: M 100 50 H 120, radius: 12",
                      "kind: shape, at: [100, 50], rect: [-9, -9, 18, 18], scale: [-1, 1]",
                      "kind: shape, path: M 100 35 V 65, stroke: red",
                      "kind: level, diagram: wall.png, cell: [16, 16], at: [76, 42]",
                      "kind: player, at: [100, 50]",
                      "kind: tentacle, from: [100, 30], length: 40, width: 8, sway: 0"));

const std::string kLamp = "{ kind: light, at: [10, 50], radius: 4000, size: 0 }, ";

TEST(Shadows, FadeWithTheirCaster) {
  const auto behind = [](double opacity) {
    return in_the_dark(kLamp + fmt::format("{{ kind: group, opacity: {}, objects: [{{ kind: shape, "
                                           "rect: [60, 40, 20, 20], casts: true }}] }}",
                                           opacity))
        .at(150, 50)
        .r;
  };
  for (const double opacity : {0.004, 0.3, 0.9, 1.0})
    EXPECT_NEAR(behind(opacity), behind(0) * (1 - opacity), 1.5);
}

TEST(Shadows, AreCastByAStrokesWholeWidthAsItChanges) {
  const std::string bar = kLamp +
                          "{ kind: shape, path: M 80 45 V 55, casts: true, stroke: "
                          "{ color: white, cap: round, width: { keys: { 0: 4, 1: 30 } } } }";
  EXPECT_GT(in_the_dark(bar).at(150, 20).r, 240);
  const Image wide = in_the_dark(bar, 60);
  EXPECT_EQ(wide.at(150, 20).r, 0);
  EXPECT_GT(wide.at(90, 50).r, 240);  // its own far half
}

TEST(Shadows, AreCastOnlyByWhatClipsLeave) {
  const Image image = in_the_dark(
      kLamp +
      "{ kind: group, at: [60, 0], clip: M 0 0 H 99 V 55 H 0 Z, objects: [{ kind: shape, "
      "rect: [0, 20, 9, 60], clip: M 0 45 H 99 V 99 H 0 Z, casts: true }] }");
  EXPECT_EQ(image.at(120, 50).r, 0);
  for (const int y : {20, 80}) EXPECT_GT(image.at(120, y).r, 240) << y;
}

// Only as much of a blurred layer is drawn as its things touch, which is less than the light does.
TEST(Lighting, ReachesIntoABlurredGroupWithAnUnlitMember) {
  const std::string members =
      "objects: [{ kind: shape, rect: [100, 40, 30, 30], color: white },"
      "{ kind: shape, rect: [150, 10, 9, 9], lit: false }] }";
  const std::string light = "{ kind: light, at: [20, 50], radius: 300 }, { kind: group, ";
  const auto red_with = [&](const char* effect) {
    return in_the_dark(light + effect + members).at(115, 55).r;
  };
  for (const char* effect : {"blur: 0.5, ", "blur: 3, ", "shadow: true, "})
    EXPECT_NEAR(red_with(effect), red_with(""), 2);
}

TEST(Shadows, NeverLeakThroughAWallOrItsSeams) {
  const char* walls =
      "{ kind: shape, rect: [100, -900, 3, 930.3], color: black, casts: true },"
      "{ kind: shape, rect: [100, 30.3, 20, 19.7], color: black, casts: true },"
      "{ kind: shape, path: M 100 50 H 104 L 110 61 H 100 Z, color: black, casts: true },"
      "{ kind: body, static: true, path: M 100 61 H 110 V 900 H 100 Z, color: black, casts: true }";
  for (const double size : {0.0, 1.0, 12.0, 80.0}) {
    for (const Point at : {Point{20, 50}, {60, 30.3}, {97, 61}, {90, 5}, {99.5, 48}, {-40, 140}}) {
      const Image image = in_the_dark(fmt::format(
          "{{ kind: light, at: [{}, {}], radius: 600, size: {} }}, {}", at.x, at.y, size, walls));
      for (const PixelRect behind :
           {PixelRect{103, 0, 97, 30}, {120, 30, 80, 20}, {110, 50, 90, 50}})
        EXPECT_LE(brightest(image, behind), 2) << size << " " << at.x << " " << at.y;
      EXPECT_GT(image.at(50, 50).r, 100);
    }
  }
}

// The reference samples the light across its width.
TEST(Shadows, AreAsSoftAsTheLightIsLarge) {
  const auto lit_share = [](double size, int y) {
    const std::string light =
        fmt::format("{{ kind: light, at: [0, 50], radius: 9000, size: {} }}", size);
    return in_the_dark(light + ", { kind: shape, rect: [59, 50, 2, 200], casts: true }")
               .at(180, y)
               .r /
           255.0;
  };
  EXPECT_GT(lit_share(0, 47), 0.98);
  EXPECT_LT(lit_share(0, 52), 0.02);
  // The penumbra is twice the light's width here.
  EXPECT_GT(lit_share(10, 27), 0.98);
  EXPECT_NEAR(lit_share(10, 40), 0.82, 0.05);
  EXPECT_NEAR(lit_share(10, 50), 0.5, 0.05);
  EXPECT_LT(lit_share(10, 73), 0.02);
}

TEST(Shadows, OfSomethingThinFadeWithDistance) {
  const Image image = in_the_dark(
      "{ kind: light, at: [0, 50], radius: 9000, size: 20 },"
      "{ kind: shape, at: [60, 50], radius: 3, casts: true }");
  EXPECT_LT(image.at(66, 50).r, 30);
  EXPECT_GT(image.at(190, 50).r, 150);
}

TEST(Bloom, SpreadsOnlyWhatIsPastTheThresholdAndLeavesTheUi) {
  const std::string objects =
      "{ kind: shape, rect: [0, -99, 40, 300], color: white },"
      "{ kind: shape, rect: [100, 0, 20, 100], color: '#a0a0a0' },"
      "{ kind: shape, rect: [160, 0, 20, 100], color: white, ui: top_left }";
  const Image plain = drawn(objects);
  const Image image = drawn(objects, "bloom: { threshold: 0.7, strength: 0.6, radius: 16 }");
  for (int x = 40; x < 80; ++x)
    EXPECT_NEAR(image.at(x, 50).r, 153 * share_below((40 - x - 0.5) / 8), 4) << x;
  for (int x = 80; x < 200; ++x) EXPECT_EQ(image.at(x, 50), plain.at(x, 50)) << x;
}

TEST(Bloom, FallsALevelAtATimeHoweverStrong) {
  const Image image = drawn("{ kind: shape, at: [30, 50], radius: 12, color: white }",
                            "bloom: { strength: 4, radius: 60 }");
  EXPECT_GT(image.at(50, 50).r, 40);
  for (int x = 50; x < 199; ++x)
    EXPECT_LE(std::abs(image.at(x, 50).r - image.at(x + 1, 50).r), 2) << x;
}

TEST(Glow, OfALakeIsSmoothRoundItsCorners) {
  const Image image = drawn(
      "{ kind: lake, path: M 20 -80 H 180 V 50 H 100 V 180 H 20 Z, color: black, glow: { color: "
      "red, strength: 1 } }");
  for (int degrees = 180; degrees <= 270; degrees += 2) {
    const Point at = Point{100, 50} + sim::direction(degrees) * 6;
    EXPECT_NEAR(image.at(static_cast<int>(at.x), static_cast<int>(at.y)).r, image.at(94, 70).r, 9)
        << degrees;
  }
}

TEST(Reflection, MirrorsWhatCameBeforeAboutTheWatersTop) {
  for (const std::string water : {"kind: lake, path: M 0 40 H 150 V 100 H 0 Z",
                                  "kind: river, path: M 0 70 H 150, width: 60"}) {
    const Image image = drawn(
        "{ kind: shape, rect: [20, 10, 200, 10], color: red },"
        "{ kind: shape, rect: [20, -15, 20, 10], color: white },"
        "{ " +
        water +
        ", color: blue, reflect: { strength: 0.5, ripple: 0 } },"
        "{ kind: shape, rect: [60, 25, 20, 10], color: white }");
    EXPECT_EQ(image.at(30, 60), (Color{128, 0, 127}));
    EXPECT_EQ(image.at(30, 69), (Color{128, 0, 127}));
    EXPECT_EQ(image.at(30, 70), (Color{0, 0, 127}));
    EXPECT_EQ(image.at(30, 90), (Color{128, 128, 255})) << "it is above the picture";
    EXPECT_EQ(image.at(70, 50), (Color{0, 0, 127}));
    EXPECT_EQ(image.at(170, 65), kBlack);
  }
}

TEST(Reflection, RipplesWithinItsBoundsAndInTime) {
  const auto edges_at = [](std::int64_t tick) {
    const Image image = drawn(
        "{ kind: shape, rect: [-50, -99, 150, 119], color: white },"
        "{ kind: lake, path: M 0 20 H 200 V 100 H 0 Z, color: black, reflect: { strength: 1, "
        "ripple: 5 } }",
        "", tick);
    std::vector<double> edges;
    for (int y = 25; y < 100; ++y) {
      edges.emplace_back();
      for (int x = 0; x < 200; ++x) edges.back() += image.at(x, y).r / 255.0;
    }
    return edges;
  };
  const auto [least, most] = std::ranges::minmax(edges_at(0));
  EXPECT_GE(least, 95);
  EXPECT_LE(most, 105);
  EXPECT_GT(most - least, 3);
  EXPECT_NE(edges_at(0), edges_at(20));
}

TEST(Reflection, ShowsThingsAsTheyAreLit) {
  const Image image = in_the_dark(
      "{ kind: light, at: [50, 20], radius: 20 },"
      "{ kind: lake, path: M 0 50 H 200 V 100 H 0 Z, reflect: { strength: 1, ripple: 0 } }");
  EXPECT_GT(image.at(50, 80).r, 240);
  EXPECT_EQ(image.at(100, 80), kBlack);
}

TEST(Stops, StandWhereTheyAreWrittenInEveryGradient) {
  const std::string stops = "gradient: { 0.8: red, 0: black, 1: white }";
  for (const std::string object :
       {"kind: sky, to: [200, 0]", "kind: shape, rect: [0, 0, 200, 100], gradient_angle: 0",
        "kind: tentacle, from: [0, 50], angle: 0, length: 200, width: 20, sway: 0",
        "kind: tentacle, from: [0, 50], angle: 0, length: 200, width: 20, sway: 0, technique: "
        "canvas"}) {
    const Image image = drawn(fmt::format("{{ {}, {} }}", object, stops));
    EXPECT_NEAR(image.at(80, 50).r, 128, 3) << object;
    EXPECT_NEAR(image.at(159, 50).r, 254, 3) << object;
    EXPECT_NEAR(image.at(159, 50).g, 0, 3) << object;
    EXPECT_NEAR(image.at(180, 50).g, 131, 4) << object;
  }
  const Scene scene = scene_of(
      small("{ kind: sky, id: s, gradient: { 0: red, 0.25: { keys: { 0: red, 1: blue } } } }"));
  EXPECT_EQ(shown(pose_at(scene, 60), "s", "gradient"), R"({"0":"#ff0000","0.25":"#0000ff"})");
  EXPECT_THAT(refusal(small("{ kind: sky, gradient: { 0: red, 80: blue } }")),
              HasSubstr(R"(has a stop at "80"; stops are from 0 to 1)"));
}

TEST(Atmosphere, CostsAPlainSceneNothing) {
  const DisplayList frame = sim::draw_frame(
      pose_at(scene_of("size: [20, 20]\nobjects: [{ kind: body, casts: true, lit: false }]"), 0));
  EXPECT_EQ(raster::ListData::of(frame).items.size(), 2);
}

DisplayList everything(double scale = 1) {
  return sim::draw_frame(
      pose_at(Scene::load(source_dir() / "tests/browser/helpers/atmosphere.yaml"), 20),
      {.scale = scale});
}

TEST(Atmosphere, IsTheSameInACropOnEveryTargetAndThreadCount) {
  for (const double scale : {1.0, 0.77}) {
    const DisplayList frame = everything(scale);
    const Image whole = render(frame, {.threads = 1});
    for (const std::string& target : simd_targets()) {
      Renderer renderer({.threads = 3, .simd = target});
      EXPECT_TRUE(renderer.render(frame) == whole) << target;
      for (const PixelRect area :
           {PixelRect{0, 0, 33, 70}, {101, 57, 150, 131}, {203, 180, 1, 1}}) {
        Image crop({area.width, area.height});
        renderer.render(frame, crop, area.x, area.y);
        for (int y = 0; y < area.height; ++y) {
          for (int x = 0; x < area.width; ++x)
            ASSERT_EQ(crop.at(x, y), whole.at(area.x + x, area.y + y)) << target << x << " " << y;
        }
      }
    }
  }
}

TEST(Atmosphere, DrawsTheSameFromADrawList) {
  const DisplayList frame = everything();
  const auto commands = raster::parse_draw_commands(raster::draw_list_text(frame), "a.draw.json");
  EXPECT_TRUE(render(raster::record(commands, 1)) == render(frame));
  EXPECT_THAT(commands.warnings, ::testing::IsEmpty());
}

}  // namespace
}  // namespace tendril::test
