// Blurs are Gaussian, and shadows fall where the canvas standard says.

#include <gmock/gmock.h>
#include <tendril/error.h>
#include <tendril/golden/matchers.h>

#include <cmath>
#include <numbers>

#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{70, 45};

// The share of a blurred rectangle at a pixel's centre.
double share_of(const Rect& rect, double deviation, int x, int y) {
  const auto along = [&](double from, double length, double at) {
    const double unit = deviation * std::numbers::sqrt2;
    return (std::erf((from + length - at) / unit) - std::erf((from - at) / unit)) / 2;
  };
  return along(rect.x, rect.width, x + 0.5) * along(rect.y, rect.height, y + 0.5);
}

double error_in_blurring(const Rect& rect, double deviation) {
  const Image image = rendered(kSize, [&](Canvas& canvas) {
    canvas.set_blur(deviation);
    canvas.fill_rect(rect, kWhite);
  });
  const auto expected = [&](int x, int y) {
    const double share = share_of(rect, deviation, x, y);
    return Exact{share, share, share, share};
  };
  return worst_error(image, expected);
}

TEST(Blur, IsAGaussianAtEveryRadiusAndTakesInWhatIsOutOfView) {
  Random random(1);
  for (const double deviation : by_factors(1, 1.13, 3000)) {
    const Point corner = random_point(random, 0, 30) - random_point(random, 0, deviation);
    const Point size = random_point(random, 1, 20 + 4 * deviation);
    const Rect rect{std::round(corner.x), std::round(corner.y), std::round(size.x),
                    std::round(size.y)};
    EXPECT_LE(error_in_blurring(rect, deviation), 6) << deviation;
  }
}

// Each is as narrow as any that halves the picture so many times.
TEST(Blur, IsAGaussianOnSmallSquaresWhereverTheyLie) {
  for (const double deviation : {1.0, 2.0, 4.6, 10.3}) {
    for (int side = 1; side < 4 * deviation; side += 1 + side / 8) {
      for (int shift = 0; shift < 8; ++shift) {
        const Rect rect{16.0 + shift, 16.0 + shift, 1.0 * side, 1.0 * side};
        EXPECT_LE(error_in_blurring(rect, deviation), 5)
            << deviation << ", " << side << ", " << shift;
      }
    }
  }
}

TEST(Blur, LeavesNoMoireInFineStripesAndKeepsAFlatColour) {
  for (const double deviation : {2.0, 2.3, 3.0, 3.5, 4.6, 6.9, 10.3, 14.0}) {
    for (const double period : by_factors(2.1, 1.21, 4 * deviation)) {
      const auto is_red = [&](int x) { return std::fmod(x + 99, period) < period / 2; };
      const Image image = rendered(kSize, [&](Canvas& canvas) {
        canvas.set_blur(deviation);
        canvas.begin_layer();
        for (int x = -99; x < 170; ++x)
          canvas.fill_rect({1.0 * x, -99, 1, 300}, is_red(x) ? Color{255, 0, 77} : Color{0, 0, 77});
      });
      std::vector<double> reds(kSize.width);
      for (int x = 0; x < kSize.width; ++x) {
        for (int from = -99; from < 170; ++from)
          reds[x] += is_red(from) ? share_of({1.0 * from, -999, 1, 9999}, deviation, x, 0) : 0;
      }
      EXPECT_LE(
          worst_error(image, [&](int x, int /*y*/) { return Exact{reds[x], 0, 77.0 / 255, 1}; }), 6)
          << deviation << ", " << period;
      for (const Color pixel : image.pixels()) ASSERT_TRUE(pixel.b == 77 && pixel.a == 255);
    }
  }
}

TEST(Shadow, IgnoresTheTransformAndIsCompositedBeforeItsCaster) {
  const Color ink{0, 0, 255, 200};
  const Image image = rendered(kSize, [&](Canvas& canvas) {
    canvas.clip(Path().rect({0, 0, 50, 45}));
    canvas.scale(2, 2);
    canvas.set_alpha(0.6);
    canvas.set_shadow({ink, 6, {12.5, -4}});
    canvas.fill_rect({5, 8, 15, 10}, kHalfRed);
  });
  const auto expected = [&](int x, int y) {
    Exact shadow = exact(ink);
    Exact caster = x >= 10 && x < 40 && y >= 16 && y < 36 ? exact(kHalfRed) : Exact{};
    for (double& level : shadow) level *= 0.6 * 128 / 255 * share_of({22.5, 12, 30, 20}, 3, x, y);
    for (double& level : caster) level *= 0.6;
    return x < 50 ? composite_exactly(Composite::kSourceOver, caster, shadow) : Exact{};
  };
  EXPECT_LE(worst_error(image, expected), 2);
}

TEST(Blur, NestedOnesAddUpAndAreLimited) {
  const auto nested = [](int depth) {
    return rendered(kSize, [&](Canvas& canvas) {
      for (int i = 0; i < depth; ++i) {
        canvas.set_blur(4);
        canvas.begin_layer();
      }
      canvas.clip(Path().rect({-9, 10, 40, 20}));
      canvas.fill_rect({-99, 0, 999, 99}, kWhite);
    });
  };
  const auto expected = [](int x, int y) {
    const double share = share_of({-9, 10, 40, 20}, 8, x, y);
    return Exact{share, share, share, share};
  };
  EXPECT_LE(worst_error(nested(4), expected), 6);
  EXPECT_THAT([&] { nested(5); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("limit of 4")));
}

TEST(Blur, ACropEqualsThatPartOfTheWholeAtEveryRadius) {
  Random random(2);
  Renderer renderer({.threads = 2});
  for (const double deviation : by_factors(0.3, 1.9, 1e5)) {
    Canvas canvas({600, 40});
    canvas.set_blur(deviation);
    canvas.set_shadow({kHalfRed, deviation, random_point(random, -20, 20)});
    canvas.fill(path_of(random_star(random, {300, 20}, 300 + deviation, 40)), random_color(random));
    const DisplayList list = canvas.finish();
    const Image whole = renderer.render(list);
    const int left = random.integer(0, 560);
    const int top = random.integer(0, 30);
    Image crop({37, 9});
    renderer.render(list, crop, left, top);
    for (int i = 0; i < 37 * 9; ++i)
      ASSERT_EQ(crop.at(i % 37, i / 37), whole.at(left + i % 37, top + i / 37)) << deviation;
  }
}

}  // namespace
}  // namespace tendril::test
