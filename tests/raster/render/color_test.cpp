// Gradients, textures, composite operations, clips and layers give the colours that they should.

#include <gmock/gmock.h>
#include <tendril/error.h>
#include <tendril/golden/matchers.h>

#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{45, 21};
constexpr Rect kAll{0, 0, 45, 21};
constexpr Color kBlack{0, 0, 0, 255};

// Half a level each from mixing the colour, mixing alpha, premultiplying and undoing that.
constexpr double kGradientLevels = 2;

Point centre(int x, int y) { return {x + 0.5, y + 0.5}; }

Image painted(const Paint& paint) {
  return rendered(kSize, [&](Canvas& canvas) { canvas.fill_rect(kAll, paint); });
}

Exact color_at(const std::vector<ColorStop>& stops, double t) {
  std::size_t next = 0;
  while (next < stops.size() && stops[next].offset <= t) ++next;
  if (next == 0 || next == stops.size()) return exact(stops[next == 0 ? 0 : next - 1].color);
  const auto [from, first] = stops[next - 1];
  const auto [to, last] = stops[next];
  const auto level = [&](double a, double b) {
    return (a + (b - a) * (t - from) / (to - from)) / 255;
  };
  const double alpha = level(first.a, last.a);
  return {level(first.r, last.r) * alpha, level(first.g, last.g) * alpha,
          level(first.b, last.b) * alpha, alpha};
}

std::vector<ColorStop> random_stops(Random& random) {
  std::vector<ColorStop> stops;
  for (int tenths = random.integer(0, 3); tenths <= 10; tenths += random.integer(0, 6)) {
    stops.push_back({tenths / 10.0, random_color(random)});
  }
  return stops;
}

TEST(Gradient, LinearMixesStraightColourBetweenStops) {
  Random random(1);
  for (int i = 0; i < 40; ++i) {
    const LinearGradient gradient{random_point(random, 0, 45), random_point(random, 0, 45),
                                  random_stops(random)};
    const Point axis = gradient.to - gradient.from;
    const auto expected = [&](int x, int y) {
      return color_at(gradient.stops, dot(centre(x, y) - gradient.from, axis) / dot(axis, axis));
    };
    ASSERT_LE(worst_error(painted(gradient), expected), kGradientLevels) << i;
  }
}

TEST(Gradient, RadialTakesTheLastCircleThroughEachPixel) {
  Random random(2);
  for (int i = 0; i < 40; ++i) {
    const RadialGradient gradient{random_point(random, 0, 30), random.between(0, 20),
                                  random_point(random, 0, 30), random.between(0, 40),
                                  random_stops(random)};
    const auto expected = [&](int x, int y) {
      const Point motion = gradient.to - gradient.from;
      const Point p = centre(x, y) - gradient.from;
      const double radius = gradient.from_radius;
      const double growth = gradient.to_radius - radius;
      const double a = dot(motion, motion) - growth * growth;
      const double b = dot(p, motion) + radius * growth;
      const double root = std::sqrt(b * b - a * (dot(p, p) - radius * radius));
      for (const double t : {b / a + root / std::abs(a), b / a - root / std::abs(a)}) {
        if (radius + t * growth >= 0) return color_at(gradient.stops, t);
      }
      return Exact{};
    };
    ASSERT_LE(worst_error(painted(gradient), expected), kGradientLevels) << i;
  }
}

TEST(Gradient, ConicGoesClockwiseFromItsAngle) {
  Random random(10);
  for (int i = 0; i < 40; ++i) {
    const ConicGradient gradient{random_point(random, -9, 40), random.between(-9, 9),
                                 random_stops(random)};
    const auto expected = [&](int x, int y) {
      const Point p = centre(x, y) - gradient.centre;
      const double turns = (std::atan2(p.y, p.x) - gradient.angle) / (8 * std::atan(1));
      return color_at(gradient.stops, turns - std::floor(turns));
    };
    ASSERT_LE(worst_error(painted(gradient), expected), kGradientLevels) << i;
  }
}

TEST(Pattern, IsFilteredBilinearlyWithEveryRepetition) {
  Random random(3);
  for (int i = 0; i < 96; ++i) {
    const PixelSize size{random.integer(1, 30), random.integer(1, 12)};
    const Image image = random_image(random, size);
    const auto repeat = static_cast<Repeat>(i % 4);
    const Point shift = random_point(random, -9, 20);
    const Transform place =
        i % 8 < 4 ? Transform::translation(shift) : random_transform(random, shift);
    const auto rule = [&](Repeat axis) {
      return repeat == Repeat::kBoth || repeat == axis ? repeated_index : index_or_none;
    };
    const auto expected = [&](int x, int y) {
      return sample_exactly(image, (*place.inverse())(centre(x, y)), rule(Repeat::kX),
                            rule(Repeat::kY));
    };
    ASSERT_LE(worst_error(painted(Pattern{Texture(image), repeat, place}), expected), 2.5) << i;
  }
}

TEST(Pattern, ScrollsAsSmoothlyFarAwayAsNearby) {
  Random random(4);
  const Texture texture(random_image(random, {16, 8}));
  const auto scrolled = [&](double px) {
    return painted(Pattern{texture, Repeat::kBoth, Transform::translation({px, px})});
  };
  EXPECT_THAT(scrolled(16e9 + 0.375), SamePixelsAs(scrolled(0.375)));
}

TEST(Image, AtItsOwnSizeIsCopiedExactly) {
  Random random(5);
  const Texture texture(random_image(random, kSize));
  for (const bool smoothing : {true, false}) {
    const Image copy = rendered(kSize, [&](Canvas& canvas) {
      canvas.set_smoothing(smoothing);
      canvas.draw_image(texture, kAll);
    });
    EXPECT_THAT(copy, SamePixelsAs(texture.image()));
  }
}

TEST(Image, UprightTilesMeetWithoutACrack) {
  const Texture tile(Image({4, 4}, kWhite));
  const Image wall = rendered(kSize, [&](Canvas& canvas) {
    for (int i = 0; i < 9; ++i) canvas.draw_image(tile, {-0.3 + i * 5.7, -0.5, 5.7, 30});
  });
  EXPECT_THAT(wall, SamePixelsAs(Image(kSize, kWhite)));
}

TEST(Image, ShrunkStripesBlendToGreyAlongEitherAxis) {
  for (const PixelSize size : {PixelSize{400, 400}, PixelSize{333, 21}, PixelSize{45, 190}}) {
    Image stripes(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        stripes.at(x, y) = (size.width > 45 ? x : y) % 2 == 0 ? kWhite : kBlack;
      }
    }
    const Image shrunk =
        rendered(kSize, [&](Canvas& canvas) { canvas.draw_image(Texture(stripes), kAll); });
    EXPECT_LE(worst_error(shrunk, Image(kSize, {128, 128, 128, 255})), 16) << size.width;
  }
}

// A quad over the whole picture, as one sheet or as two separate triangles.
Mesh backdrop(bool loose) {
  if (!loose) return {{{-5, -5}, {50, -5}, {-5, 30}, {50, 30}}, {0, 1, 2, 2, 1, 3}};
  return {{{-5, -5}, {50, -5}, {-5, 30}, {-5, 30}, {50, -5}, {50, 30}}, {0, 1, 2, 3, 4, 5}};
}

TEST(Mesh, TexturesWrapEachWayAndAreTintedByTheVertices) {
  const IndexRule rules[] = {clamped_index, repeated_index, mirrored_index};
  Random random(6);
  for (int i = 0; i < 36; ++i) {
    const Image image = random_image(random, {7, 5});
    const Transform to_texels = random_transform(random, {9, 9});
    const Color tint = i < 18 ? kWhite : random_color(random);
    const Point offset = random_point(random, -2, 2);
    Mesh mesh = backdrop(i / 9 % 2 == 0);
    for (const Point position : mesh.positions) {
      mesh.uvs.push_back(Transform::scaling(1.0 / 7, 1.0 / 5)(to_texels(position)) - offset);
      if (tint != kWhite) mesh.colors.push_back(tint);
    }
    const MeshTexture skin{Texture(image), static_cast<Wrap>(i % 3), static_cast<Wrap>(i / 3 % 3),
                           offset};
    const auto expected = [&](int x, int y) {
      Exact color = sample_exactly(image, to_texels(centre(x, y)), rules[i % 3], rules[i / 3 % 3]);
      for (int c = 0; c < 4; ++c) color[c] *= exact(tint)[c];
      return color;
    };
    const Image got = rendered(kSize, [&](Canvas& canvas) { canvas.draw_mesh(mesh, skin); });
    ASSERT_LE(worst_error(got, expected), 2.5) << i;
  }
}

TEST(Mesh, ColoursArePremultipliedAndThenInterpolated) {
  for (const bool loose : {false, true}) {
    Mesh mesh = backdrop(loose);
    for (const Point position : mesh.positions) {
      mesh.colors.push_back(position.x < 0 ? Color{255, 0, 0, 255} : Color{0, 255, 0, 0});
    }
    const auto expected = [](int x, int /*y*/) {
      const double share = 1 - (x + 5.5) / 55;
      return Exact{share, 0, 0, share};
    };
    EXPECT_LE(worst_error(rendered(kSize, [&](Canvas& c) { c.draw_mesh(mesh); }), expected), 0.51);
  }
}

TEST(Mesh, EveryPixelOfASheetSamplesItsOwnPlace) {
  // Were a rim pixel left out, it would keep the red of the mesh drawn before.
  Random random(7);
  for (int i = 0; i < 60; ++i) {
    Mesh mesh = random_patch(random, {3, 2, 38, i % 2 == 0 ? 17 : 0.7}, 6, false).mesh;
    const Transform turn = i % 3 == 0 ? Transform{} : random_transform(random, {22, 10});
    const Image image = rendered(kSize, [&](Canvas& canvas) {
      Mesh red = backdrop(false);
      red.colors.assign(4, {255, 0, 0, 255});
      canvas.draw_mesh(red);
      canvas.clear_rect(kAll);
      canvas.transform(turn);
      canvas.draw_mesh(mesh);
    });
    for (const Color color : image.pixels()) ASSERT_TRUE(color.a == 0 || color.g == 255) << i;
  }
}

TEST(Composite, EveryOperationFollowsItsFormulaInsideAndOutsideTheShape) {
  Random random(8);
  const Texture below(random_image(random, kSize));
  const Texture source(random_image(random, {30, 21}));
  const Image below_image = below.image();
  const Image source_image = source.image();
  for (int i = 0; i <= static_cast<int>(Composite::kLighten); ++i) {
    const auto operation = static_cast<Composite>(i);
    const Image image = rendered(kSize, [&](Canvas& canvas) {
      canvas.draw_image(below, kAll);
      canvas.clip(Path().rect({0, 0, 45, 10.25}));
      canvas.set_composite(operation);
      canvas.set_alpha(0.6);
      canvas.draw_image(source, {0, 0, 30, 21});
    });
    const auto expected = [&](int x, int y) {
      Exact faded = x < 30 ? exact(source_image.at(x, y)) : Exact{};
      for (double& level : faded) level *= 0.6;
      const double allowed = y < 10 ? 1 : y == 10 ? 0.25 : 0;
      const Exact before = exact(below_image.at(x, y));
      if (operation == Composite::kLighter) {
        for (double& level : faded) level *= allowed;
        return composite_exactly(operation, faded, before);
      }
      Exact after = composite_exactly(operation, faded, before);
      for (int c = 0; c < 4; ++c) after[c] = before[c] + (after[c] - before[c]) * allowed;
      return after;
    };
    EXPECT_LE(worst_error(image, expected), 2) << i;
  }
}

TEST(Composite, BlendModesFollowTheirFormulas) {
  Random random(11);
  // A third of the channels are 0 or 255, where the formulas have cases of their own.
  const auto texture = [&] {
    Image image(kSize);
    const auto level = [&] {
      return static_cast<std::uint8_t>(std::clamp(random.integer(-64, 319), 0, 255));
    };
    for (Color& pixel : image.pixels()) {
      pixel = {level(), level(), level(), level()};
      if (random.chance(0.1)) pixel.r = pixel.g = pixel.b;
    }
    return Texture(image);
  };
  for (int i = static_cast<int>(Composite::kOverlay); i <= static_cast<int>(Composite::kLuminosity);
       ++i) {
    const Texture below = texture();
    const Texture source = texture();
    const Image image = rendered(kSize, [&](Canvas& canvas) {
      canvas.draw_image(below, kAll);
      canvas.set_composite(static_cast<Composite>(i));
      canvas.draw_image(source, kAll);
    });
    // As a texture holds it: premultiplied, in whole levels.
    const auto held = [](Color color) {
      Exact levels = exact(color);
      for (double& level : levels) level = std::round(level * 255) / 255;
      return levels;
    };
    const auto expected = [&, top = source.image(), bottom = below.image()](int x, int y) {
      return composite_exactly(static_cast<Composite>(i), held(top.at(x, y)),
                               held(bottom.at(x, y)));
    };
    EXPECT_LE(worst_error(image, expected), 1.5) << i;
  }
}

TEST(Clip, NestedClipsMultiplyTheirCoverage) {
  Random random(9);
  for (int i = 0; i < 20; ++i) {
    const Path paths[] = {path_of(random_star(random, {22, 10}, 40, 8)),
                          path_of(random_star(random, {22, 10}, 40, 8)),
                          path_of(random_star(random, {22, 10}, 40, 8))};
    std::vector<Image> alone;
    for (const Path& path : paths) {
      alone.push_back(rendered(kSize, [&](Canvas& canvas) { canvas.fill(path, kWhite); }));
    }
    const Image nested = rendered(kSize, [&](Canvas& canvas) {
      canvas.clip(paths[0]);
      canvas.clip(paths[1]);
      canvas.fill(paths[2], kWhite);
    });
    const auto expected = [&](int x, int y) {
      double share = 1;
      for (const Image& image : alone) share *= image.at(x, y).a / 255.0;
      return Exact{share, share, share, share};
    };
    ASSERT_LE(worst_error(nested, expected), 1) << i;
  }
}

TEST(Clip, AChainTooLongToKeepStillClipsAndUnwinds) {
  const Path notched = path_of({{0, 0}, {30, 0}, {30, 10}, {20, 10}, {20, 21}, {0, 21}});
  const Image image = rendered(kSize, [&](Canvas& canvas) {
    for (int i = 0; i < 2100; ++i) canvas.clip(notched);
    canvas.save();
    canvas.clip(path_of({{0, 0}, {45, 0}, {45, 5}, {5, 5}, {5, 21}, {0, 21}}));
    canvas.fill_rect(kAll, kWhite);
    canvas.restore();
    canvas.set_composite(Composite::kDestinationOver);
    canvas.fill_rect(kAll, kBlack);
  });
  EXPECT_EQ(covered_area(image), 30 * 10 + 20 * 11);
  EXPECT_EQ(image.at(25, 2), kWhite);
  EXPECT_EQ(image.at(25, 7), kBlack);
}

TEST(Layer, IsFadedAndClippedOnceAsAWhole) {
  const Image image = rendered(kSize, [](Canvas& canvas) {
    canvas.clip(Path().rect({0, 0, 20.5, 21}));
    canvas.set_alpha(0.5);
    canvas.begin_layer();
    canvas.fill_rect(kAll, kBlack);
    canvas.fill_rect({10, 0, 35, 21}, kWhite);
    canvas.end_layer();
  });
  EXPECT_EQ(image.at(5, 5), (Color{0, 0, 0, 128}));
  EXPECT_EQ(image.at(15, 5), (Color{255, 255, 255, 128}));
  EXPECT_EQ(image.at(20, 5), (Color{255, 255, 255, 64}));
  EXPECT_EQ(image.at(21, 5).a, 0);
}

TEST(Layer, KeepsItsOperationsToItselfAndAnEmptyOneStillCopies) {
  const auto over_white = [](Composite outer, Composite inner) {
    return rendered(kSize, [&](Canvas& canvas) {
      canvas.fill_rect(kAll, kWhite);
      canvas.set_composite(outer);
      canvas.begin_layer();
      canvas.set_composite(inner);
      canvas.fill_rect({0, 0, 5, 5}, kBlack);
      canvas.end_layer();
    });
  };
  EXPECT_EQ(covered_area(over_white(Composite::kSourceOver, Composite::kCopy)), 45 * 21);
  EXPECT_EQ(covered_area(over_white(Composite::kCopy, Composite::kSourceOver)), 25);
  EXPECT_EQ(covered_area(over_white(Composite::kCopy, Composite::kDestinationOut)), 0);
}

}  // namespace
}  // namespace tendril::test
