// Extreme input is drawn correctly or refused by name.

#include <gmock/gmock.h>
#include <tendril/error.h>
#include <tendril/golden/matchers.h>

#include <cmath>

#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{40, 30};

Image filled(const Polygon& polygon) {
  return rendered(kSize, [&](Canvas& canvas) { canvas.fill(path_of(polygon), kWhite); });
}

Image stroked(Point from, Point to, const Stroke& stroke) {
  return rendered(kSize,
                  [&](Canvas& c) { c.stroke(Path().move_to(from).line_to(to), kWhite, stroke); });
}

void expect_refusal(const char* cause, const std::function<void(Canvas&)>& draw) {
  EXPECT_THAT([&] { rendered(kSize, draw); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
}

TEST(HardInput, FarVerticesLeaveEdgesWhereTheyAre) {
  for (const double far : {1e6, 3e9, 1e15, 1e30}) {
    EXPECT_LE(worst_error(filled({{-far, -far}, {3 * far, 3 * far}, {-far, far}}),
                          filled({{-99, -99}, {99, 99}, {-99, 99}})),
              1)
        << far;
    EXPECT_LE(worst_error(filled({{5, 20.5}, {5, 10}, {far, 12}}),
                          filled({{5, 20.5}, {5, 10}, {99, 10}, {99, 20.5}})),
              1)
        << far;
    EXPECT_LE(
        worst_error(stroked({-far, -far}, {far, far}, {5}), stroked({-99, -99}, {99, 99}, {5})), 1)
        << far;
  }
}

TEST(HardInput, AHugeCurveIsFollowedOnlyWhereItIsSeen) {
  const Path arch = Path().move_to({10, 20}).cubic_to({10, -1e30}, {30, -1e30}, {30, 20});
  const Image inside = rendered(kSize, [&](Canvas& canvas) { canvas.fill(arch, kWhite); });
  EXPECT_NEAR(covered_area(inside), 20 * 20, 0.1);
  const Image legs = rendered(kSize, [&](Canvas& canvas) { canvas.stroke(arch, kWhite, {2}); });
  EXPECT_NEAR(covered_area(legs), 2 * 2 * 20, 0.1);
}

TEST(HardInput, AHugeCurveThatIsSquashedIntoViewIsStillStroked) {
  const Image squashed = rendered(kSize, [&](Canvas& canvas) {
    canvas.scale(1e-40, 1);
    canvas.stroke(Path().move_to({0, 10}).quadratic_to({1e42, 10}, {1e43, 10}), kWhite, {2});
  });
  EXPECT_NEAR(covered_area(squashed), 40 * 2, 0.1);
}

TEST(HardInput, AHugePenCoversEverything) {
  for (const double width : {1e5, 1e30, 1e300}) {
    EXPECT_EQ(covered_area(stroked({5, 5}, {9, 9}, {width, LineCap::kRound})), 40 * 30) << width;
  }
}

TEST(HardInput, DashesCountOnlyInView) {
  const Stroke pen{.width = 2, .dashes = {6, 4}};
  EXPECT_THAT(stroked({-1e9, 5}, {1e9, 5}, pen), SamePixelsAs(stroked({0, 5}, {40, 5}, pen)));
  EXPECT_EQ(covered_area(stroked({0, -50}, {1e9, -50}, {.dashes = {1e-9}})), 0);
  expect_refusal("10 million", [](Canvas& canvas) {
    canvas.stroke(Path().move_to({0, 5}).line_to({1e9, 5}), kWhite, {.dashes = {1e-9}});
  });
}

TEST(HardInput, AFrameSoLargeThatItIsCountedFirstIsStillDrawnWhole) {
  const auto with_slivers = [](int count) {
    return rendered({8, 4}, [&](Canvas& canvas) {
      canvas.fill(Path().circle({6, 2}, 1.5), Color{0, 0, 255});
      // Each is cut into hundreds of edges, and then covered.
      const Path sliver = Path().move_to({0.5, 0}).line_to({-130'000, 4}).line_to({-130'000, 3});
      for (int i = 0; i < count; ++i) canvas.fill(sliver, kWhite);
      canvas.fill(Path().rect({0, 0, 1, 4}), Color{0, 255, 0});
      const Path bow_tie = Path().move_to({1, 0}).line_to({5, 4}).line_to({5, 0}).line_to({1, 4});
      canvas.fill(bow_tie, Color{255, 0, 0});
    });
  };
  EXPECT_EQ(with_slivers(8'000), with_slivers(0));
}

TEST(HardInput, EdgesThatRetraceThemselvesThousandsOfTimesCancel) {
  const auto with_detours = [](int count) {
    return rendered({8, 4}, [&](Canvas& canvas) {
      Path path = Path().move_to({0, 0});
      for (int i = 0; i < count; ++i) path.line_to({-130'000, 4}).line_to({0, 0});
      canvas.fill(path.line_to({5, 1}).line_to({1, 4}), Color{255, 0, 0});
    });
  };
  EXPECT_EQ(with_detours(2'000), with_detours(0));
  // So many are sampled, and not untangled.
  EXPECT_LE(worst_error(with_detours(8'000), with_detours(0)), 2);
}

TEST(HardInput, NonFiniteNumbersAndZeroScalesDrawNothingAndDoNotStick) {
  const Image image = rendered(kSize, [](Canvas& canvas) {
    canvas.save();
    canvas.scale(0, 1);
    canvas.fill_rect({0, 0, 40, 30}, kWhite);
    canvas.restore();
    canvas.rotate(NAN);
    canvas.set_alpha(INFINITY);
    canvas.fill_rect({0, 0, INFINITY, 30}, kWhite);
    canvas.draw_mesh({{{0, 0}, {NAN, 0}, {0, 9}}, {0, 1, 2}});
    canvas.fill(path_of({{0, 0}, {NAN, 3}, {4, 0}, {4, 5}, {0, 5}}), kWhite);
  });
  EXPECT_EQ(covered_area(image), 20);
}

TEST(HardInput, WhatCanvasThrowsForIsRefusedWithItsCause) {
  const std::vector<Point> corners{{0, 0}, {9, 0}, {0, 9}};
  expect_refusal("index 3", [&](Canvas& c) { c.draw_mesh({corners, {0, 1, 3}}); });
  expect_refusal("three indices", [&](Canvas& c) { c.draw_mesh({corners, {0, 1}}); });
  expect_refusal("1 colours", [&](Canvas& c) { c.draw_mesh({corners, {0, 1, 2}, {kWhite}}); });
  expect_refusal("0 uvs", [&](Canvas& c) {
    c.draw_mesh({corners, {0, 1, 2}}, MeshTexture{Texture(Image({1, 1}))});
  });
  expect_refusal("negative", [](Canvas& c) { c.fill(Path().circle({}, -1), kWhite); });
  expect_refusal("from 0 to 1", [](Canvas& c) {
    c.fill_rect({0, 0, 9, 9}, LinearGradient{{}, {9, 9}, {{1.5, kWhite}}});
  });
  expect_refusal("no open layer", [](Canvas& c) { c.end_layer(); });
}

TEST(HardInput, NestingWorksUpToItsLimits) {
  const auto nest = [](int layers, int saves) {
    return [=](Canvas& canvas) {
      for (int i = 0; i < layers; ++i) canvas.begin_layer();
      for (int i = 0; i < saves; ++i) canvas.save();
      canvas.set_composite(Composite::kCopy);
      canvas.fill_rect({0, 0, 5, 5}, kWhite);
    };
  };
  EXPECT_EQ(covered_area(rendered(kSize, nest(32, 1024))), 25);
  expect_refusal("limit of 32", nest(33, 0));
  expect_refusal("limit of 1,024", nest(0, 1025));
}

TEST(HardInput, SizesTargetsAndSurfacesAreChecked) {
  EXPECT_THROW(Canvas({0, 5}), InputError);
  EXPECT_THROW(Canvas({16'385, 5}), InputError);
  EXPECT_THROW(Image({16'384, 16'384}), InputError);
  EXPECT_THROW(Texture{Image()}, InputError);
  EXPECT_THROW(Renderer({.simd = "mmx"}), InputError);

  const DisplayList list = Canvas(kSize).finish();
  Renderer renderer({.threads = 1});
  Image image(kSize);
  EXPECT_THROW(renderer.render(list, image, 1, 0), InputError);
  EXPECT_THROW(renderer.render(list, {image.pixels().data(), kSize, 159}), InputError);
  EXPECT_THROW(renderer.render(list, {nullptr, kSize, 160}), InputError);
}

TEST(HardInput, TheWidestAndTheTallestPicturesAreDrawnToTheirEnds) {
  for (const PixelSize size : {PixelSize{16'384, 2}, PixelSize{2, 16'384}}) {
    const Polygon half{{0, 0}, {1.0 * size.width, 1.0 * size.height}, {0, 1.0 * size.height}};
    const Image image = rendered(size, [&](Canvas& canvas) { canvas.fill(path_of(half), kWhite); });
    EXPECT_NEAR(covered_area(image), 16'384, 2);
  }
}

}  // namespace
}  // namespace tendril::test
