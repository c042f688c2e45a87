// Nothing pops, jerks or bands as a picture slowly changes.

#include <gmock/gmock.h>
#include <tendril/golden/matchers.h>

#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr Color kBlack{0, 0, 0, 255};
constexpr Color kGrey{128, 128, 128, 255};

Image pattern_of(PixelSize size, const std::function<bool(int x, int y)>& is_white) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = is_white(x, y) ? kWhite : kBlack;
  }
  return image;
}

enum class Way { kImage, kPattern, kSheet, kLooseMesh };
constexpr Way kWays[] = {Way::kImage, Way::kPattern, Way::kSheet, Way::kLooseMesh};

// A picture of 5 x 5, in whose middle is the texture's.
Image placed(const Texture& texture, Way way, const Transform& linear) {
  const Point size{1.0 * texture.width(), 1.0 * texture.height()};
  return rendered({5, 5}, [&](Canvas& canvas) {
    canvas.translate({2.25, 2.25});
    canvas.transform(linear);
    canvas.translate(size / -2);
    if (way == Way::kImage) return canvas.draw_image(texture, {0, 0, size.x, size.y});
    if (way == Way::kPattern) return canvas.fill_rect({0, 0, size.x, size.y}, Pattern{texture});
    Mesh mesh{.indices = {0, 1, 2, 2, 1, 3},
              .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 1}, {1, 0}}};
    if (way == Way::kLooseMesh) mesh.indices = {0, 1, 2, 4, 5, 3};
    for (const Point uv : mesh.uvs) mesh.positions.push_back({uv.x * size.x, uv.y * size.y});
    canvas.draw_mesh(mesh, MeshTexture{texture});
  });
}

TEST(Shrinking, ChangesATextureSmoothlyThroughEveryScale) {
  Random random(1);
  for (int i = 0; i < 12; ++i) {
    const int period = 1 << random.integer(0, 2);
    const Texture texture(pattern_of({random.integer(150, 200), 160}, [&](int x, int y) {
      return (x / period + y / period) % 2 == 0;
    }));
    const Transform turn = Transform::rotation(i < 4 ? 0 : random.between(0, 6));
    const bool one_axis = i >= 8 || i % 2 == 0;
    Image before;
    // A step moves no sample by more than a fortieth of a pixel's width.
    for (const double scale : by_factors(0.6, 0.994, 0.07)) {
      const Image now =
          placed(texture, kWays[i % 4], Transform::scaling(scale, one_axis ? 0.8 : scale) * turn);
      if (scale < 0.6) {
        ASSERT_LE(worst_error(now, before), 16) << i << " at " << scale;
      }
      before = now;
    }
  }
}

TEST(Shrinking, KeepsTheMeanOfWhatEachPixelCovers) {
  Random random(2);
  const Image waves = [&] {
    Image image({256, 256});
    for (int i = 0; i < 256 * 256; ++i) {
      const int x = i % 256;
      const int y = i / 256;
      const auto level = static_cast<std::uint8_t>(128 + 60 * std::sin(x * 0.05 + y * 0.03) +
                                                   random.between(-60, 60));
      image.at(x, y) = {level, level, level};
    }
    return image;
  }();
  const Texture texture(waves);
  for (int i = 0; i < 80; ++i) {
    const Transform linear =
        Transform::scaling(random.between(0.08, 0.3), random.between(0.08, 0.3)) *
        Transform::rotation(i < 40 ? 0 : random.between(0, 6));
    const auto expected = [&, undo = *linear.inverse()](int x, int y) {
      Exact sum{};
      for (int k = 0; k < 256; ++k) {
        const int row = k / 16;
        const Point at = undo({x - 2.25 + (k % 16 + 0.5) / 16, y - 2.25 + (row + 0.5) / 16});
        const Exact texel =
            exact(waves.at(static_cast<int>(at.x + 128), static_cast<int>(at.y + 128)));
        for (int c = 0; c < 4; ++c) sum[c] += texel[c] / 256;
      }
      return sum;
    };
    ASSERT_LE(worst_error(placed(texture, kWays[i % 4], linear), expected), 24) << i;
  }
}

TEST(Shrinking, AlongOneAxisNeitherShimmersNorBlursTheOther) {
  const Texture columns(pattern_of({256, 256}, [](int x, int /*y*/) { return x % 2 == 0; }));
  for (const Way way : kWays) {
    for (const double squash : {0.39, 0.3, 0.26, 0.17, 0.1, 0.03}) {
      EXPECT_LE(
          worst_error(placed(columns, way, Transform::scaling(squash, 1)), Image({5, 5}, kGrey)), 1)
          << squash;
      EXPECT_LE(worst_error(placed(columns, way, Transform::scaling(1, squash)),
                            placed(columns, way, {})),
                1)
          << squash;
    }
    // Stripes along a diagonal, turned to lie level and then squashed along their length.
    const Texture slanted(
        pattern_of({256, 256}, [](int x, int y) { return (x + y) / 6 % 2 == 0; }));
    const Transform level = Transform::rotation(std::atan(1));
    EXPECT_LE(worst_error(placed(slanted, way, Transform::scaling(0.125, 1) * level),
                          placed(slanted, way, level)),
              48);
  }
}

TEST(Shrinking, EachPartOfATaperedMeshIsSampledAtItsOwnScale) {
  const Texture stripes(pattern_of({2, 64}, [](int /*x*/, int y) { return y % 2 == 0; }));
  Mesh taper;
  for (const auto& [x, half] : {std::pair{0.0, 32.0}, {80.0, 32.0}, {81.0, 4.0}, {90.0, 4.0}}) {
    taper.positions.insert(taper.positions.end(), {{x, 32 - half}, {x, 32 + half}});
    taper.uvs.insert(taper.uvs.end(), {{0, 0}, {0, 1}});
  }
  taper.indices = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6, 6, 5, 7};
  const Image image =
      rendered({90, 64}, [&](Canvas& canvas) { canvas.draw_mesh(taper, MeshTexture{stripes}); });
  EXPECT_EQ(image.at(20, 10), kWhite);
  EXPECT_EQ(image.at(20, 11), kBlack);
  for (int y = 28; y < 36; ++y) EXPECT_EQ(image.at(86, y), kGrey);
}

TEST(Sprite, CoversItsExactAreaAtAnyPlaceAndSize) {
  const Texture white(Image({5, 3}, kWhite));
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const Point low = random_point(random, 0, 9);
    const Point high = low + random_point(random, 0.3, 12);
    const auto drawn = [&](bool smoothing) {
      return rendered({22, 22}, [&](Canvas& canvas) {
        canvas.set_sprite_edges(true);
        canvas.set_smoothing(smoothing);
        canvas.draw_image(white, {low.x, low.y, high.x - low.x, high.y - low.y});
      });
    };
    ASSERT_LE(
        worst_error(drawn(true),
                    exact_coverage({22, 22}, {{low, {high.x, low.y}, high, {low.x, high.y}}})),
        1)
        << i;
    if (high.x - low.x < 1 || high.y - low.y < 1) continue;
    const Image crisp = drawn(false);
    for (const Color pixel : crisp.pixels()) ASSERT_TRUE(pixel.a == 0 || pixel.a == 255) << i;
  }
}

TEST(Sprite, TilesMeetWithoutACrackInAnyOrderAndAtAnyAngle) {
  Random random(4);
  for (int i = 0; i < 48; ++i) {
    const Texture tile(Image({4, 4}, i % 2 == 0 ? Color{250, 180, 70} : random_color(random)));
    const Point corner = random_point(random, -21, -20);
    const Point size = random_point(random, 6, 9);
    const double angle = i % 3 == 0 ? random.between(0, 6) : 0;
    const auto set_up = [&](Canvas& canvas) {
      canvas.fill_rect({0, 0, 20, 20}, Color{0, 40, 90});
      if (i % 8 < 2) canvas.begin_layer();
      canvas.translate({10, 10});
      canvas.rotate(angle);
      canvas.scale(i % 5 == 0 ? -1 : 1, 1);
      canvas.set_alpha(i % 4 == 3 ? 0.6 : 1);
      canvas.set_sprite_edges(true);
    };
    const Image tiled = rendered({20, 20}, [&](Canvas& canvas) {
      set_up(canvas);
      // Opaque tiles may also overlap a little.
      const double extra = i % 4 == 2 ? 0.1 : 0;
      for (int k = 0; k < 49; ++k) {
        const int cell = k * (i % 6 + 1) % 49;
        const int row = cell / 7;
        canvas.draw_image(tile, {corner.x + cell % 7 * size.x, corner.y + row * size.y,
                                 size.x + extra, size.y + extra});
        canvas.fill(Path().circle({}, 99).circle({}, 90), kWhite, FillRule::kEvenOdd);
      }
    });
    const Image whole = rendered({20, 20}, [&](Canvas& canvas) {
      set_up(canvas);
      canvas.draw_image(tile, {-30, -30, 60, 60});
    });
    EXPECT_LE(worst_error(tiled, whole), 2) << i;
  }
}

TEST(Sprite, ACellTakesNothingFromItsNeighbours) {
  Random random(5);
  for (int i = 0; i < 60; ++i) {
    const PixelRect cell{random.integer(1, 30), random.integer(1, 30), random.integer(1, 60),
                         random.integer(1, 60)};
    const Texture sheet(pattern_of({101, 96}, [&](int x, int y) {
      return x < cell.x || x >= cell.x + cell.width || y < cell.y || y >= cell.y + cell.height;
    }));
    const double scale = i % 2 == 0 ? random.between(0.5, 4) : random.between(0.03, 0.4);
    const Image image = rendered({40, 40}, [&](Canvas& canvas) {
      canvas.set_sprite_edges(true);
      canvas.translate({9.3, 2.6});
      canvas.rotate(i % 3 * 0.2);
      canvas.draw_image(sheet, {1.0 * cell.x, 1.0 * cell.y, 1.0 * cell.width, 1.0 * cell.height},
                        {0, 0, cell.width * scale, cell.height * scale});
    });
    for (const Color pixel : image.pixels()) ASSERT_EQ(pixel.r, 0) << i;
  }
}

// Each fades over 512 px, on a grey of 40. Without dithering, blocks are off by up to half a level.
TEST(Dithering, KeepsTheMeanOfEveryBlockOnAGentleSlope) {
  const Rect all{0, 0, 512, 8};
  const auto ramp = [](Color from, Color to) {
    return LinearGradient{{0, 0}, {512, 0}, {{0, from}, {1, to}}};
  };
  const Color clear{0, 0, 0, 0};
  const Color dim{4, 4, 4};
  const Mesh quad{
      {{0, 0}, {512, 0}, {0, 8}, {512, 8}}, {0, 1, 2, 2, 1, 3}, {kBlack, dim, kBlack, dim}};
  Image texels({2, 1}, kBlack);
  texels.at(1, 0) = dim;
  struct Case {
    Composite operation;
    double alpha;
    std::function<void(Canvas&)> draw;
    double rise;
  };
  const Case cases[] = {
      {Composite::kSourceOver, 1,
       [&](Canvas& c) { c.fill_rect(all, ramp({40, 40, 40}, {44, 44, 44})); }, 4},
      {Composite::kSourceOver, 0.2, [&](Canvas& c) { c.fill_rect(all, ramp(clear, kBlack)); }, -8},
      {Composite::kMultiply, 1, [&](Canvas& c) { c.fill_rect(all, ramp(kWhite, {204, 204, 204})); },
       -8},
      {Composite::kScreen, 1,
       [&](Canvas& c) {
         c.fill_rect(all, RadialGradient{{0, 4}, 0, {0, 4}, 512, {{0, kBlack}, {1, dim}}});
       },
       4 * 215.0 / 255},
      {Composite::kLighter, 0.6, [&](Canvas& c) { c.draw_mesh(quad); }, 2.4},
      {Composite::kLighter, 1,
       [&](Canvas& c) { c.draw_image(Texture(texels), {-256, 0, 1024, 8}); }, 4},
      {Composite::kLighter, 0.2,
       [&](Canvas& c) {
         c.begin_layer();
         c.fill_rect(all, ramp(kBlack, {20, 20, 20}));
       },
       4}};
  for (const Case& one : cases) {
    const Image image = rendered({512, 8}, [&](Canvas& canvas) {
      canvas.fill_rect(all, Color{40, 40, 40});
      canvas.set_dithering(true);
      canvas.set_composite(one.operation);
      canvas.set_alpha(one.alpha);
      one.draw(canvas);
    });
    for (int left = 0; left < 512; left += 8) {
      int sum = 0;
      for (int i = 0; i < 64; ++i) sum += image.at(left + i % 8, i / 8).g;
      ASSERT_NEAR(sum / 64.0, 40 + one.rise * (left + 4) / 512, 0.12)
          << &one - cases << " at " << left;
    }
    for (const Color pixel : image.pixels()) ASSERT_EQ(pixel.a, 255);
  }
}

TEST(Dithering, LeavesFlatColoursFlatAndMovesNoneFar) {
  Random random(6);
  for (int seed = 0; seed < 56; ++seed) {
    const Texture below(random_image(random, {20, 9}));
    const Color flat{static_cast<std::uint8_t>(seed * 4), 255, 1};
    const LinearGradient gradient{
        {0, 0}, {20, 9}, {{0, random_color(random)}, {1, random_color(random)}}};
    const auto drawn = [&](const Paint& paint, bool dithering, int operation) {
      return rendered({20, 9}, [&](Canvas& canvas) {
        canvas.draw_image(below, {0, 0, 20, 9});
        canvas.set_dithering(dithering);
        canvas.set_composite(static_cast<Composite>(operation));
        canvas.fill_rect({0, 0, 20, 9}, paint);
      });
    };
    EXPECT_THAT(drawn(LinearGradient{{}, {9, 9}, {{0, flat}, {0.5, flat}, {1, flat}}}, true, 0),
                SamePixelsAs(Image({20, 9}, flat)));
    EXPECT_LE(worst_error(drawn(gradient, true, seed % 14), drawn(gradient, false, seed % 14)), 3)
        << seed;
  }
}

}  // namespace
}  // namespace tendril::test
