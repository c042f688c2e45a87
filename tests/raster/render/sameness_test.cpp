// One list gives one picture, however it is cut up, run or stored.

#include <gmock/gmock.h>
#include <tendril/error.h>
#include <tendril/golden/matchers.h>
#include <tendril/raster/draw_list.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "support/src/hash.h"
#include "tests/helpers/folders.h"
#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{101, 70};

// If this changes on purpose, raise kRendererRevision and update the gallery's golden images.
TEST(Pinned, RandomListsGiveTheSameBytesOnEveryTargetAndThreadCount) {
  std::vector<DisplayList> lists;
  lists.reserve(150);
  for (int seed = 0; seed < 150; ++seed) lists.push_back(random_list(kSize, seed));
  std::vector<RenderOptions> ways{{2, ""}, {7, ""}};
  for (const std::string& target : simd_targets()) ways.push_back({1, target});
  for (const RenderOptions& way : ways) {
    Renderer renderer(way);
    Hasher hasher;
    for (const DisplayList& list : lists) hasher.add_all(renderer.render(list).pixels());
    EXPECT_EQ(hasher.value(), 0x092aa87a8c2ad102U) << way.threads << " threads " << way.simd;
  }
}

TEST(Pinned, ListsWithExtremeNumbersAreDrawnAlikeOrRefused) {
  for (const std::string& target : simd_targets()) {
    Renderer renderer({1, target});
    Hasher hasher;
    int refused = 0;
    for (int seed = 0; seed < 150; ++seed) {
      try {
        hasher.add_all(renderer.render(random_list(kSize, seed, /*wild=*/true)).pixels());
      } catch (const InputError& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("10 million"));
        ++refused;
      }
    }
    EXPECT_LT(refused, 30);
    EXPECT_EQ(hasher.value(), 0x7a361e1668407d8bU) << target;
  }
}

TEST(Sameness, ACropEqualsThatPartOfTheWhole) {
  Random random(1);
  Renderer renderer({.threads = 1});
  for (int seed = 0; seed < 150; ++seed) {
    const PixelSize size = seed % 10 == 0 ? PixelSize{700, 40} : kSize;
    const DisplayList list = random_list(size, 1000 + seed);
    const Image whole = renderer.render(list);
    const int left = random.integer(0, size.width - 1);
    const int top = random.integer(0, size.height - 1);
    Image crop({random.integer(1, size.width - left), random.integer(1, size.height - top)});
    Image part = crop;
    renderer.render(list, crop, left, top);
    for (int y = 0; y < part.height(); ++y) {
      for (int x = 0; x < part.width(); ++x) part.at(x, y) = whole.at(left + x, top + y);
    }
    ASSERT_THAT(crop, SamePixelsAs(part)) << seed;
  }
}

// Nothing is skipped inside a layer, and one laid on an empty picture is that picture.
TEST(Sameness, SkippingWhatIsHiddenChangesNoPixel) {
  Random random(2);
  Image ridge = random_image(random, {90, 30});
  for (int y = 0; y < ridge.height(); ++y) {
    for (int x = 0; x < ridge.width(); ++x)
      ridge.at(x, y).a = y > 5 + std::abs(x - 40) / 3 ? 255 : 0;
  }
  const Texture texture(ridge);
  for (int seed = 0; seed < 60; ++seed) {
    const auto draw = [&](Canvas& canvas) {
      draw_at_random(canvas, seed);
      Random layers(seed);
      for (int i = 0; i < 4; ++i) {
        const double zoom = layers.chance(0.5) ? 1 : layers.between(0.55, 4);
        const Point at = random_point(layers, -40, 40);
        const auto repeat = static_cast<Repeat>(layers.integer(0, 3));
        canvas.set_smoothing(layers.chance(0.8));
        canvas.fill_rect({at.y, at.x, 300, 99},
                         Pattern{texture, repeat, {zoom, 0, 0, zoom, at.x, at.y}});
      }
    };
    const Image in_layer = rendered({203, 50}, [&](Canvas& canvas) {
      canvas.begin_layer();
      draw(canvas);
    });
    ASSERT_THAT(rendered({203, 50}, draw), SamePixelsAs(in_layer)) << seed;
  }
}

// Only a mesh that is laid over the picture passes over them. On nothing, adding gives the same.
TEST(Sameness, PassingOverATexturesTransparentRowsChangesNoPixel) {
  Random random(6);
  for (int i = 0; i < 90; ++i) {
    Image image = random_image(random, {16, random.integer(2, 90)});
    for (int gap = 0; gap < 2; ++gap) {
      const int first = random.integer(-9, image.height());
      for (int y = std::max(first, 0); y < std::min(first + 30, image.height()); ++y)
        std::fill_n(&image.at(0, y), image.width(), Color{0, 0, 0, 0});
    }
    Mesh mesh{{{-9, -9}, {120, -9}, {120, 80}, {-9, 80}}};
    mesh.indices = {0, 1, 2, 0, 2, 3};
    const double reach = random.between(0.3, 9);
    for (int corner = 0; corner < 4; ++corner)
      mesh.uvs.push_back(random_point(random, 0.5 - reach, 0.5 + reach));
    const auto draw = [&, texture = Texture(image)](Composite operation) {
      return rendered(kSize, [&](Canvas& canvas) {
        canvas.set_smoothing(i % 7 > 0);
        canvas.set_composite(operation);
        canvas.draw_mesh(mesh, MeshTexture{texture, Wrap::kRepeat, Wrap::kClamp});
      });
    };
    ASSERT_THAT(draw(Composite::kSourceOver), SamePixelsAs(draw(Composite::kLighter))) << i;
  }
}

// Long spans share their filtering between rows, and short ones do not.
TEST(Sameness, AnUprightTextureIsFilteredAlikeInWideAndNarrowCrops) {
  Random random(4);
  Renderer renderer({.threads = 1});
  for (int seed = 0; seed < 32; ++seed) {
    const Texture texture(random_image(random, {random.integer(1, 300), random.integer(1, 9)}));
    const auto zoom = [&] { return random.between(1, 5) * (random.chance(0.3) ? -1 : 1); };
    Canvas canvas({700, 12});
    canvas.set_smoothing(seed % 8 < 6);
    canvas.fill_rect(
        {0.5, 0, 699, 12},
        Pattern{texture, static_cast<Repeat>(seed % 4), {zoom(), 0, 0, zoom(), 350.3, 5.6}});
    const DisplayList list = canvas.finish();
    Image in_columns(list.size());
    Image column({20, 12});
    for (int left = 0; left < 700; left += 20) {
      renderer.render(list, column, left, 0);
      for (int y = 0; y < 12; ++y) std::copy_n(&column.at(0, y), 20, &in_columns.at(left, y));
    }
    ASSERT_THAT(renderer.render(list), SamePixelsAs(in_columns)) << seed;
  }
}

// A plain fill needs no spans, a rectangle no edges, and a simple clip no mask. A chain of two
// clips that cut nothing off takes all three the long way.
TEST(Sameness, ShortCutsGiveWhatSpansAndMasksDo) {
  Random random(5);
  const Path wide = Path().move_to({-900, -9}).line_to({900, -9}).line_to({0, 900});
  for (int i = 0; i < 120; ++i) {
    const Point at = random_point(random, -20, 60);
    const Point size = random_point(random, 0.1, 90);
    const Rect rect = i % 8 < 4 ? Rect{at.x, at.y, size.x, size.y}
                                : Rect{std::floor(at.x), std::floor(at.y), std::ceil(size.x), 9};
    const Path path = i % 2 == 0 ? Path().rect(rect) : Path().round_rect(rect, size.x / 3);
    LinearGradient gradient{at, at + size, {}};
    for (int stop = random.integer(2, 5); stop > 0; --stop) {
      gradient.stops.push_back({random.between(0, 1), random_color(random)});
      if (i % 5 == 0) gradient.stops.back().color.a = 255;
    }
    const Paint paint = i % 3 == 0 ? Paint(gradient) : Paint(random_color(random));
    const Color below = random_color(random);
    const auto draw = [&](int clips) {
      return rendered(kSize, [&](Canvas& canvas) {
        canvas.fill_rect({0, 0, 999, 999}, below);
        canvas.set_alpha(i % 7 == 0 ? 0.6 : 1);
        if (i % 11 == 0) canvas.clip(Path().circle({40, 30}, 27));
        for (int clip = 0; clip < clips; ++clip) canvas.clip(wide);
        canvas.fill(path, paint);
      });
    };
    ASSERT_THAT(draw(0), SamePixelsAs(draw(2))) << i;
  }
}

// An image is painted only round its ink, and a pattern all over.
TEST(Sameness, AnImagesTransparentBorderIsSkippedWithoutLoss) {
  Random random(6);
  for (int i = 0; i < 60; ++i) {
    Image image({24, 20}, {0, 0, 0, 0});
    for (int dot = 0; dot <= i % 6; ++dot)
      image.at(random.integer(3, 20), random.integer(3, 16)) = random_color(random);
    const Texture texture(image);
    const double angle = i % 4 == 0 ? i * std::numbers::pi / 16 + 1e-9 : random.between(0, 7);
    const Point scale = random_point(random, 0.6, 3);
    const auto draw = [&](bool as_image) {
      return rendered(kSize, [&](Canvas& canvas) {
        canvas.translate({50.3, 35.6});
        canvas.rotate(angle);
        canvas.scale(scale.x, scale.y);
        canvas.translate({-12, -10});
        if (as_image) return canvas.draw_image(texture, {0, 0, 24, 20});
        canvas.fill_rect({0, 0, 24, 20}, Pattern{texture, Repeat::kNone});
      });
    };
    ASSERT_THAT(draw(true), SamePixelsAs(draw(false))) << i;
  }
}

TEST(Sameness, SaveAndRestoreBalance) {
  for (int seed = 0; seed < 30; ++seed) {
    const Image after_detour = rendered(kSize, [&](Canvas& canvas) {
      canvas.restore();
      canvas.save();
      canvas.rotate(seed);
      canvas.set_alpha(0.3);
      canvas.set_composite(Composite::kXor);
      canvas.set_smoothing(false);
      canvas.clip(Path().circle({9, 9}, 5));
      canvas.restore();
      draw_at_random(canvas, seed);
    });
    ASSERT_THAT(after_detour, SamePixelsAs(render(random_list(kSize, seed)))) << seed;
  }
}

TEST(Sameness, AListWrittenAndReadBackRendersTheSame) {
  const ScratchDir dir;
  Renderer renderer({.threads = 1});
  for (int seed = 0; seed < 40; ++seed) {
    const DisplayList list = random_list(kSize, 2000 + seed);
    save_draw_list(list, dir / "list.draw.json");
    ASSERT_THAT(renderer.render(load_draw_list(dir / "list.draw.json")),
                SamePixelsAs(renderer.render(list)))
        << seed;
  }
}

TEST(Sameness, AListOutlivesItsCanvasAndLaterFrames) {
  Canvas canvas(kSize);
  draw_at_random(canvas, 1);
  const DisplayList kept = canvas.finish();
  for (int seed = 2; seed < 6; ++seed) {
    draw_at_random(canvas, seed);
    ASSERT_THAT(render(canvas.finish()), SamePixelsAs(render(random_list(kSize, seed))));
  }
  EXPECT_THAT(render(kept), SamePixelsAs(render(random_list(kSize, 1))));
}

TEST(Surface, TakesAnyStrideAndAlignmentAndTouchesNothingElse) {
  constexpr std::ptrdiff_t kRowBytes = 4 * kSize.width;
  constexpr std::ptrdiff_t kStride = kRowBytes + 3;
  const DisplayList list = random_list(kSize, 3);
  Renderer renderer;
  std::string tight(kRowBytes * kSize.height, '?');
  renderer.render(list, {tight.data(), kSize, kRowBytes});

  std::string upside_down(1 + kStride * kSize.height, '?');
  std::string expected = upside_down;
  for (int y = 0; y < kSize.height; ++y) {
    std::memcpy(&expected[1 + kStride * (kSize.height - 1 - y)], &tight[kRowBytes * y], kRowBytes);
  }
  renderer.render(list, {&upside_down[1 + kStride * (kSize.height - 1)], kSize, -kStride});
  EXPECT_TRUE(upside_down == expected);
}

}  // namespace
}  // namespace tendril::test
