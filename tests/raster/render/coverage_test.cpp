// Fills, strokes and meshes cover what geometry says that they do.

#include <gmock/gmock.h>
#include <tendril/error.h>
#include <tendril/golden/matchers.h>

#include <cmath>
#include <numbers>

#include "raster/src/geometry/outline.h"
#include "raster/src/geometry/vector_math.h"
#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{45, 37};
constexpr Point kMiddle{22, 18};
constexpr double kPi = std::numbers::pi;

Image filled(const Path& path, FillRule rule = FillRule::kNonZero, PixelSize size = kSize) {
  return rendered(size, [&](Canvas& canvas) { canvas.fill(path, kWhite, rule); });
}

Image stroked(const Path& path, const Stroke& stroke, PixelSize size = kSize) {
  return rendered(size, [&](Canvas& canvas) { canvas.stroke(path, kWhite, stroke); });
}

std::vector<Point> points_on(const std::array<Point, 4>& cubic, int count) {
  std::vector<Point> points;
  for (int i = 0; i <= count; ++i) {
    const double t = 1.0 * i / count;
    const double s = 1 - t;
    points.push_back(cubic[0] * (s * s * s) + cubic[1] * (3 * s * s * t) +
                     cubic[2] * (3 * s * t * t) + cubic[3] * (t * t * t));
  }
  return points;
}

TEST(Fill, SimplePolygonsAreWithinALevelOfTheirExactArea) {
  Random random(1);
  for (int i = 0; i < 60; ++i) {
    const double radius = i % 3 == 0 ? 2 : i % 3 == 1 ? 25 : 300;
    const Point centre = random_point(random, 0, 40);
    const Polygon star = random_star(random, centre, radius, random.integer(3, 24));
    const FillRule rule = i % 2 == 0 ? FillRule::kNonZero : FillRule::kEvenOdd;
    ASSERT_LE(worst_error(filled(path_of(star), rule), exact_coverage(kSize, {star})), 1) << i;
  }
}

TEST(Fill, NearlyLevelEdgesKeepTheirSlopeAcrossAWidePicture) {
  const Polygon wedge{{-9e4, 0.2}, {9e4, 2.9}, {3000.3, 3.5}, {10.2, 3.1}};
  EXPECT_LE(worst_error(filled(path_of(wedge), FillRule::kNonZero, {4100, 4}),
                        exact_coverage({4100, 4}, {wedge})),
            1);
}

TEST(Fill, MovingAPolygonByWholePixelsMovesItsPicture) {
  Random random(2);
  for (int i = 0; i < 40; ++i) {
    Polygon star = random_star(random, kMiddle, 30, 9);
    for (Point& p : star) p = Point{std::round(p.x * 256), std::round(p.y * 256)} / 256;
    const int right = random.integer(0, 700);
    const int down = random.integer(0, 50);
    Canvas canvas({800, 100});
    canvas.translate({1.0 * right, 1.0 * down});
    canvas.fill(path_of(star), kWhite);
    Image moved(kSize);
    Renderer({.threads = 1}).render(canvas.finish(), moved, right, down);
    ASSERT_THAT(moved, SamePixelsAs(filled(path_of(star)))) << i;
  }
}

TEST(Fill, RulesCountWindings) {
  for (const int layers : {2, 3, 256, 4096}) {
    Path pile;
    for (int i = 0; i < layers; ++i) pile.rect({2, 2, 10, 10});
    EXPECT_EQ(covered_area(filled(pile)), 100);
    EXPECT_EQ(covered_area(filled(pile, FillRule::kEvenOdd)), layers % 2 * 100);
  }
}

TEST(Curves, FlattenToWithinATenthOfAPixel) {
  Random random(3);
  raster::Outliner outliner;
  for (int i = 0; i < 30; ++i) {
    const double reach = i % 2 == 0 ? 30 : 3000;
    std::array<Point, 4> cubic;
    for (Point& point : cubic) point = random_point(random, 0, reach);
    const Path path = Path().move_to(cubic[0]).cubic_to(cubic[1], cubic[2], cubic[3]);
    const auto& flat =
        outliner.fill({path.verbs(), path.points()}, {}, {{0, 0}, {reach, reach}}).points;
    const std::vector<Point> chords(flat.begin(), flat.end());
    for (const Point point : points_on(cubic, 300)) {
      ASSERT_LE(distance_to_polyline(point, chords), 0.1) << i;
    }
  }
}

TEST(Curves, CirclesOfAnySizeKeepTheirArea) {
  for (const double radius : {0.5, 2.0, 17.0}) {
    const double area = kPi * radius * radius;
    EXPECT_NEAR(covered_area(filled(Path().circle(kMiddle, radius))), area, 0.1 + area * 0.003);
  }
  // Only a flat stretch of this one is in view.
  const Point up = Transform::rotation(0.3)({0, -1});
  const auto inside = [&](Point p) { return dot(p - kMiddle, up) < 0; };
  EXPECT_LE(
      worst_error(filled(Path().circle(kMiddle - up * 1e9, 1e9)), sampled_coverage(kSize, inside)),
      26);
}

TEST(Curves, ARoundRectLosesItsCornersAndShrinksRadiiThatDoNotFit) {
  const double corner = 1 - kPi / 4;
  EXPECT_NEAR(covered_area(filled(Path().round_rect({2, 2, 40, 30}, 8))), 1200 - 4 * 64 * corner,
              1);
  EXPECT_NEAR(covered_area(filled(Path().round_rect({2, 2, 40, 30}, 99))), 1200 - 4 * 225 * corner,
              1);
  const Image mirrored = filled(Path().round_rect({42, 2, -40, 30}, {{{20, 10}, {}, {}, {}}}));
  EXPECT_NEAR(covered_area(mirrored), 1200 - 200 * corner, 1);
  EXPECT_EQ(mirrored.at(40, 3).a, 0);
  EXPECT_THROW(Path().round_rect({0, 0, 9, 9}, -1), InputError);
}

// With round caps and joins, a stroke is all that is within half its width of the path.
TEST(Stroke, ARoundPenCoversWhatIsNearThePath) {
  Random random(4);
  for (int i = 0; i < 40; ++i) {
    std::array<Point, 4> cubic;
    for (Point& point : cubic) point = random_point(random, 0, 40);
    if (i % 8 == 0) cubic = {{{5, 5}, {40, 35}, {5, 35}, {40, 5}}};  // has a cusp
    const bool curved = i % 2 == 0;
    const double width = random.between(1, 30);
    Path path = path_of({cubic.begin(), cubic.end()});
    std::vector<Point> line{cubic[0], cubic[1], cubic[2], cubic[3], cubic[0]};
    if (curved) {
      path = Path().move_to(cubic[0]).cubic_to(cubic[1], cubic[2], cubic[3]);
      line = points_on(cubic, 60);
    }
    const Image image = stroked(path, {width, LineCap::kRound, LineJoin::kRound});
    for (int y = 0; y < kSize.height; ++y) {
      for (int x = 0; x < kSize.width; ++x) {
        const double outside = distance_to_polyline({x + 0.5, y + 0.5}, line) - width / 2;
        if (std::abs(outside) < 0.85) continue;
        ASSERT_NEAR(image.at(x, y).a, outside < 0 ? 255 : 0, 1) << i << ": " << x << ", " << y;
      }
    }
  }
}

TEST(Stroke, CapsAndJoinsAddTheirAreas) {
  const Path corner = Path().move_to({8.3, 8.6}).line_to({28.3, 8.6}).line_to({28.3, 28.6});
  const auto area = [&](LineCap cap, LineJoin join, double miter_limit = 10) {
    return covered_area(stroked(corner, {8, cap, join, miter_limit}));
  };
  EXPECT_NEAR(area(LineCap::kButt, LineJoin::kMiter), 320, 0.3);
  EXPECT_NEAR(area(LineCap::kButt, LineJoin::kMiter, 1.41), 320 - 8, 0.3);
  EXPECT_NEAR(area(LineCap::kButt, LineJoin::kBevel), 320 - 8, 0.3);
  EXPECT_NEAR(area(LineCap::kButt, LineJoin::kRound), 320 - 16 + 4 * kPi, 0.4);
  EXPECT_NEAR(area(LineCap::kSquare, LineJoin::kMiter), 320 + 64, 0.3);
  EXPECT_NEAR(area(LineCap::kRound, LineJoin::kMiter), 320 + 16 * kPi, 0.5);
}

TEST(Stroke, ARingHasNoHeavyPixelsWhereItsChordsMeet) {
  const auto inside = [](Point p) { return std::abs(distance(p, kMiddle) - 14) < 1.5; };
  const Image ring = stroked(Path().circle(kMiddle, 14), {3});
  EXPECT_LE(worst_error(ring, sampled_coverage(kSize, inside)), 16);
  EXPECT_NEAR(covered_area(ring), 2 * kPi * 14 * 3, 0.5);
}

TEST(Dashes, FollowThePatternFromTheOffset) {
  const Path line = Path().move_to({0, 1}).line_to({20, 1});
  const auto pattern = [&](std::vector<double> dashes, double offset) {
    const Image image =
        stroked(line, {.width = 2, .dashes = std::move(dashes), .dash_offset = offset});
    std::string row;
    for (int x = 0; x < 20; ++x) row += image.at(x, 0).a == 255 ? '#' : '.';
    return row;
  };
  EXPECT_EQ(pattern({4, 2}, 0), "####..####..####..##");
  EXPECT_EQ(pattern({4, 2}, 1), "###..####..####..###");
  EXPECT_EQ(pattern({4, 2}, -1), ".####..####..####..#");
  EXPECT_EQ(pattern({4, 2}, 6e12 + 4), "..####..####..####..");
  EXPECT_EQ(pattern({1, 2, 3}, 0), "#..###.##...#..###.#");
  EXPECT_EQ(pattern({0, 0}, 0), "####################");
  EXPECT_EQ(pattern({3, -1}, 0), "####################");
}

TEST(Dashes, OneThatSpansAClosedPathsStartTurnsItsCorner) {
  const Path square = Path().rect({10, 10, 20, 20});
  const Image spanning = stroked(square, {.width = 4, .dashes = {10, 10}, .dash_offset = 5});
  EXPECT_EQ(spanning.at(8, 8).a, 255);
  EXPECT_EQ(covered_area(spanning), 4 * 40);
  EXPECT_EQ(stroked(square, {.width = 4, .dashes = {10, 10}}).at(8, 8).a, 0);
  EXPECT_THAT(stroked(square, {.width = 4, .dashes = {500, 1}}),
              SamePixelsAs(stroked(square, {4})));
}

TEST(Dashes, KeepTheirPlaceAfterAStretchOutOfView) {
  const Path loop =
      Path().move_to({5, 30}).cubic_to({900, -400}, {-300, 700}, {40, 5}).line_to({-70, 9});
  const Stroke pen{.width = 3, .dashes = {9, 7}};
  Canvas whole({1000, 1000});
  whole.translate({300, 400});
  whole.stroke(loop, kWhite, pen);
  Image part(kSize);
  Renderer({.threads = 1}).render(whole.finish(), part, 300, 400);
  EXPECT_LE(worst_error(stroked(loop, pen), part), 64);
}

Image drawn(const Mesh& mesh) {
  return rendered(kSize, [&](Canvas& canvas) { canvas.draw_mesh(mesh); });
}

TEST(Mesh, CoverageIsWithinALevelOfItsExactArea) {
  Random random(5);
  for (int i = 0; i < 12; ++i) {
    const Mesh mesh = random_patch(random, {-3, 4, 40, i < 6 ? 30.0 : 3.0}, 5, i % 2 == 0).mesh;
    std::vector<Polygon> triangles;
    for (std::size_t k = 0; k < mesh.indices.size(); ++k) {
      if (k % 3 == 0) triangles.emplace_back();
      triangles.back().push_back(mesh.positions[mesh.indices[k]]);
    }
    ASSERT_LE(worst_error(drawn(mesh), exact_coverage(kSize, triangles)), 1) << i;
  }
}

TEST(Mesh, OneColourEqualsTheFillOfItsOutline) {
  constexpr double kSides[] = {40, 40, 3, 0.02, 900, 3e7};
  Random random(6);
  for (int i = 0; i < 360; ++i) {
    const double side = kSides[i % 6];
    const Rect area{20 - side / 2, 3, side, kSides[i / 6 % 6]};
    Patch patch = random_patch(random, area, random.integer(3, 9), /*with_hole=*/i / 36 % 2 == 0);
    const Color color = random_color(random);
    patch.mesh.colors.assign(patch.mesh.positions.size(), color);
    Path outline;
    for (const Polygon& ring : patch.outline) outline.append(path_of(ring));

    const Transform transform = random_transform(random, kMiddle);
    const Path clip = path_of(random_star(random, kMiddle, 60, 7));
    const auto set_up = [&](Canvas& canvas) {
      canvas.fill_rect({0, 0, 30, 99}, Color{20, 90, 160, 200});
      if (i % 5 < 2) canvas.clip(clip);
      canvas.transform(transform);
      canvas.set_alpha(i % 7 < 3 ? 0.7 : 1);
      canvas.set_composite(i % 11 < 4 ? Composite::kLighter : Composite::kSourceOver);
    };
    const Image as_mesh = rendered(kSize, [&](Canvas& canvas) {
      set_up(canvas);
      canvas.draw_mesh(patch.mesh);
    });
    const Image as_fill = rendered(kSize, [&](Canvas& canvas) {
      set_up(canvas);
      canvas.fill(outline, color);
    });
    ASSERT_THAT(as_mesh, SamePixelsAs(as_fill)) << i;
  }
}

TEST(Mesh, OverlapsCompositeInOrderWithoutSeams) {
  const Color upper{0, 0, 255, 200};
  Random random(7);
  for (int i = 0; i < 20; ++i) {
    Mesh below = random_patch(random, {-9, -9, 63, 55}, 4, false).mesh;
    Mesh above = random_patch(random, {6, 6, 30, 24}, 3, false).mesh;
    below.colors.assign(below.positions.size(), kHalfRed);
    above.colors.assign(above.positions.size(), upper);
    Mesh both = below;
    for (const std::uint32_t index : above.indices) both.indices.push_back(index + 25);
    both.positions.insert(both.positions.end(), above.positions.begin(), above.positions.end());
    both.colors.insert(both.colors.end(), above.colors.begin(), above.colors.end());
    const Image in_turn = rendered(kSize, [&](Canvas& canvas) {
      canvas.draw_mesh(below);
      canvas.draw_mesh(above);
    });
    ASSERT_THAT(drawn(both), SamePixelsAs(in_turn)) << i;
  }
}

TEST(Mesh, AStripThatCrossesItselfCoversTheCrossingTwice) {
  // One piece with no fold, so only its rim gives the overlap away.
  Mesh loop;
  for (std::uint32_t i = 0; i <= 16; ++i) {
    const Transform turn = Transform::rotation(i * 0.45);
    for (const double radius : {8.0, 16.0}) loop.positions.push_back(kMiddle + turn({radius, 0}));
    if (i == 0) continue;
    for (const std::uint32_t k : {0, 1, 2, 2, 1, 3}) loop.indices.push_back(2 * i - 2 + k);
  }
  loop.colors.assign(loop.positions.size(), kHalfRed);
  const Image image = drawn(loop);
  EXPECT_EQ(image.at(32, 22).a, 192);
  EXPECT_EQ(image.at(10, 18).a, 128);
}

TEST(Mesh, PiecesThatOnlyTouchMixTheirColoursAlongTheJoint) {
  const Color red{255, 0, 0, 255};
  const Color blue{0, 0, 255, 255};
  const Mesh mesh{{{9.25, -99}, {9.25, 99}, {-99, 0}, {9.25, -99}, {9.25, 99}, {99, 0}},
                  {0, 1, 2, 3, 4, 5},
                  {red, red, red, blue, blue, blue}};
  EXPECT_EQ(drawn(mesh).at(9, 5), (Color{64, 0, 191, 255}));
}

TEST(Mesh, ChangesOnlyThePixelsThatItCovers) {
  const Image image = rendered(kSize, [](Canvas& canvas) {
    canvas.fill_rect({0, 0, 99, 99}, kWhite);
    canvas.set_composite(Composite::kCopy);
    canvas.draw_mesh({{{0, 0}, {20, 0}, {0, 20}}, {0, 1, 2}, {kHalfRed, kHalfRed, kHalfRed}});
  });
  EXPECT_EQ(image.at(3, 3), kHalfRed);
  EXPECT_EQ(image.at(18, 18), kWhite);
}

}  // namespace
}  // namespace tendril::test
