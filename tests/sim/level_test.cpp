#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/scenes/scene_source.h"
#include "raster/src/formats/image_codec.h"
#include "sim/src/assets/diagram.h"
#include "sim/src/inspect/json.h"
#include "sim/src/kinds/level/box_union.h"
#include "support/src/random.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/levels.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// The blocks, and then the platforms.
std::string colliders(const Image& diagram, const sim::DiagramRules& rules = {}) {
  const sim::Colliders found = sim::read_diagram(diagram, rules);
  const sim::Json all =
      sim::json_of(sim::Readings().set("b", found.blocks).set("p", found.platforms));
  return sim::on_one_line(all["b"]) + " " + sim::on_one_line(all["p"]);
}

Image cell_with(const std::vector<PixelRect>& strokes, Color ink = kWhite, Color paper = kBlack) {
  Image image({80, 48}, paper);
  for (const PixelRect& stroke : strokes) paint(image, stroke, ink);
  return image;
}

std::vector<std::string> random_rows(Random& random, int columns, int rows) {
  std::vector<std::string> all(rows, std::string(columns, ' '));
  for (std::string& row : all) {
    for (char& letter : row) letter = "###[]__   "[random.integer(0, 9)];
  }
  return all;
}

TEST(Diagram, TheTopRowGivesABlockAndTheBottomRowASunkenPlatform) {
  EXPECT_EQ(colliders(cell_with({{10, 1, 20, 1}})), "[[10, 0, 30, 48]] []");
  EXPECT_EQ(colliders(cell_with({{10, 46, 20, 1}})), "[] [[10, 48, 30, 51]]");
  EXPECT_EQ(colliders(cell_with({{0, 0, 80, 48}})), "[[0, 0, 80, 48]] []");
}

TEST(Diagram, IsDataAndIsNotColourConverted) {
  using namespace std::string_literals;
  const std::string linear_gamma = "\0\0\0\4gAMA\0\1\x86\xa0\x31\xe8\x96\x5f"s;
  const std::string png =
      raster::encode_png(Image({80, 48}, {128, 128, 128})).insert(33, linear_gamma);
  for (const std::string name : {"d.png", "named"}) {
    const std::string yaml =
        small(fmt::format("{{kind: level, solid: '#808080', color: white, diagram: {0}}}, {{kind: "
                          "sprite, at: [150, 50], texture: {0}}}",
                          name),
              "textures: {named: {file: d.png}}");
    const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
      return file == "cave.yaml" ? yaml : png;
    };
    const Image image = picture(sim::load_scene("cave.yaml", {{}, read, 1}));
    EXPECT_EQ(image.at(40, 24), kWhite) << name;
    EXPECT_EQ(image.at(150, 50).r, 188) << name;
  }
}

TEST(Diagram, ABlockSpansItsGapsAndHidesTheCellsPlatforms) {
  EXPECT_EQ(colliders(cell_with({{5, 1, 1, 1}, {60, 1, 2, 1}, {70, 46, 5, 1}})),
            "[[5, 0, 62, 48]] []");
}

TEST(Diagram, EachRunIsAPlatformAndOneThatReachesTheFrameGoesOnToTheEdge) {
  EXPECT_EQ(colliders(cell_with({{1, 46, 4, 1}, {6, 46, 1, 1}, {70, 46, 9, 1}})),
            "[] [[0, 48, 5, 51], [6, 48, 7, 51], [70, 48, 80, 51]]");
  EXPECT_EQ(colliders(cell_with({{2, 1, 76, 1}})), "[[2, 0, 78, 48]] []");
}

TEST(Diagram, TheFrameAndDecorationAreNotRead) {
  const Image drawing =
      cell_with({{0, 0, 80, 1}, {0, 47, 80, 1}, {0, 0, 1, 48}, {79, 0, 1, 48}, {1, 2, 78, 44}});
  EXPECT_EQ(colliders(drawing), "[] []");
  EXPECT_THAT(sim::read_diagram(drawing, {}).warnings, ElementsAre(HasSubstr("decoration")));
}

TEST(Diagram, CellsOfAnySizeComeInReadingOrder) {
  EXPECT_EQ(colliders(diagram_of({"_#", "]_"}, {16, 10}), {{16, 10}}),
            "[[16, 0, 32, 10], [8, 10, 16, 20]] [[0, 10, 16, 13], [16, 20, 32, 23]]");
}

TEST(Diagram, TransparencyAndColoursAFewLevelsOffChangeNothing) {
  const std::string wanted = "[[10, 0, 30, 48]] []";
  for (const Color paper : {Color{5, 3, 7}, Color{0, 0, 0, 0}, Color{255, 0, 0, 4}}) {
    const Image drawing = cell_with({{10, 1, 20, 1}}, {249, 6, 3, 251}, paper);
    EXPECT_EQ(colliders(drawing), wanted);
    EXPECT_EQ(colliders(drawing, {.solid = kRed}), wanted);
  }
  EXPECT_EQ(colliders(cell_with({{10, 1, 20, 1}}, kBlack, {0, 0, 0, 0}), {.solid = kBlack}),
            wanted);
  EXPECT_EQ(colliders(cell_with({{10, 1, 20, 1}}, {9, 90, 9, 0}), {.solid = Color{0, 0, 0, 0}}),
            wanted);
  Image two_colours = cell_with({{10, 1, 20, 1}}, kRed);
  paint(two_colours, {50, 1, 9, 1}, kBlue);
  EXPECT_EQ(colliders(two_colours, {.solid = kRed}), wanted);
}

TEST(Diagram, WithNothingSolidItNamesTheColoursThatItHas) {
  Image drawing = cell_with({{0, 0, 80, 9}}, kBlue);
  paint(drawing, {0, 20, 3, 3}, {0, 0, 0, 0});
  EXPECT_THAT(refusal_of([&] { colliders(drawing, {.solid = kRed}); }),
              AllOf(HasSubstr("#ff0000"), HasSubstr("black, #0000ff and transparent")));
}

TEST(Level, AnUnevenDiagramIsReadWithAWarningOfTheNearestSizes) {
  const Scene scene = scene_of(small("{kind: level, id: l, diagram: d.png, at: [100, 7]}"),
                               {{"d.png", Image({90, 48}, kWhite)}});
  EXPECT_THAT(sim::warnings_of(scene),
              ElementsAre(AllOf(HasSubstr("cave.yaml:1:"), HasSubstr("80 x 48 and 160 x 48"))));
  EXPECT_EQ(shown(pose_at(scene, 0), "l", "blocks"), "[[100,7,180,55],[180,7,190,55]]");
}

TEST(Level, ADiagramWithTooManyCollidersIsRefusedByName) {
  EXPECT_THAT(refusal_of([] { colliders(Image({1503, 1503}, kWhite), {{3, 3}}); }),
              HasSubstr("250,000 colliders"));
}

TEST(Level, ALargeDiagramInTooManyLevelsIsRefusedByName) {
  Image diagram({1600, 1200}, kBlack);
  paint(diagram, {0, 0, 80, 48}, kWhite);
  std::string scene = "size: [9, 9]\nobjects:\n";
  for (int i = 0; i < 300; ++i) scene += "- {kind: level, diagram: d.png}\n";
  EXPECT_THAT(refusal_of([&] { scene_of(scene, {{"d.png", diagram}}); }),
              AllOf(HasSubstr("cave.yaml:269:"), HasSubstr("512 megapixels")));
}

TEST(Level, TheOutlineInAnyWindowEnclosesExactlyWhatIsSolid) {
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const sim::Colliders found =
        sim::read_diagram(diagram_of(random_rows(random, 7, 6), {8, 5}), {{8, 5}});
    std::vector<Bounds> boxes = found.blocks;
    boxes.insert(boxes.end(), found.platforms.begin(), found.platforms.end());
    const PixelRect window{random.integer(-5, 30), random.integer(-5, 20), random.integer(1, 50),
                           random.integer(1, 30)};
    Image solid({100, 60});
    for (const Bounds& box : boxes) {
      const Point size = box.high - box.low;
      paint(solid, {int(box.low.x), int(box.low.y), int(size.x), int(size.y)}, kWhite);
    }
    double wanted = 0;
    for (int y = std::max(0, window.y); y < window.y + window.height; ++y) {
      for (int x = std::max(0, window.x); x < window.x + window.width; ++x) {
        wanted += solid.at(x, y) == kWhite ? 1 : 0;
      }
    }
    double area = 0;
    for (const sim::Polygon& loop : sim::BoxUnion(boxes).loops_in(sim::bounds_of(
             Rect{1.0 * window.x, 1.0 * window.y, 1.0 * window.width, 1.0 * window.height}))) {
      area += sim::signed_area(loop);
    }
    ASSERT_EQ(area, wanted) << "round " << round;
  }
}

// A platform lies sunk in the block below it, where overlapping shapes would show.
TEST(Level, ItDrawsAsOneRectangleWouldAtAnyZoomAndOffset) {
  Random random(2);
  const Files files{{"d.png", diagram_of({"_ _", "###", "###"})},
                    {"t.png", stripes({kRed, {0, 0, 255, 128}}, 5)}};
  for (int round = 0; round < 12; ++round) {
    const std::string look = round % 2 == 0 ? "color: '#ff000080'" : "texture: t.png";
    const double x = random.between(0, 240);
    const double y = random.between(40, 100);
    const std::string camera =
        fmt::format("camera: {{at: [{}, {}], zoom: {}}}", x, y, random.between(0.3, 3));
    const auto drawn = [&](const std::string& object) {
      return picture(scene_of(small(fmt::format("{{{}, {}}}", object, look), camera), files));
    };
    EXPECT_EQ(largest_difference(drawn("kind: level, diagram: d.png"),
                                 drawn("kind: shape, path: M 0 48 H 240 V 144 H 0 Z")),
              0)
        << camera;
  }
}

TEST(Level, CragsStayPutAsTheCameraMoves) {
  Random random(3);
  const Files files{{"d.png", diagram_of(random_rows(random, 12, 12))}};
  const auto seen_from = [&](int x) {
    return picture(scene_of(small("{kind: level, diagram: d.png, rough: 14, rim: true}",
                                  fmt::format("camera: {{at: [{}, 300]}}", x)),
                            files));
  };
  const Image left = seen_from(400);
  const Image right = seen_from(530);
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 70; ++x) ASSERT_EQ(left.at(x + 130, y), right.at(x, y)) << x << ", " << y;
  }
}

TEST(Level, BodiesAndRopesComeToRestOnIt) {
  const Scene scene = scene_of(R"(size: [9, 9]
objects:
  - {kind: level, diagram: d.png, at: [0, 100]}
  - {kind: body, id: on-block, at: [40, 0], radius: 10}
  - {kind: body, id: on-platform, at: [120, 0], radius: 10}
  - {kind: tentacle, id: rope, from: [170, 100], angle: 0, length: 120, joint: rope})",
                               {{"d.png", diagram_of({" _  ", "# ##"})}});
  const Pose pose = pose_at(scene, 180);
  EXPECT_THAT(pose.points("on-block")[0], IsNear({40, 138}, 0.5));
  EXPECT_THAT(pose.points("on-platform")[0], IsNear({120, 138}, 0.5));
  EXPECT_NEAR(pose.points("rope").back().y, 142, 1);
}

TEST(Level, ACrateSlidesFromBlocksToPlatformsWithoutCatching) {
  for (int speed = 100; speed < 400; speed += 23) {
    const Scene scene = scene_of(
        fmt::format("size: [9, 9]\nobjects: [{{kind: level, diagram: d.png}}, {{kind: body, id: b, "
                    "at: [20, 37.5], path: M -10 -10 H 10 V 10 H -10 Z, friction: 0, "
                    "velocity: [{}, 0]}}]",
                    speed),
        {{"d.png", diagram_of({" _ _ _ _ _ _", "# # # # # # "})}});
    EXPECT_THAT(pose_at(scene, 120).points("b")[0], IsNear({20.0 + 2 * speed, 37.5}, 1)) << speed;
  }
}

}  // namespace
}  // namespace tendril::test
