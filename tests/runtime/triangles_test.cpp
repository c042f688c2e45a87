#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/src/random.h"
#include "tests/runtime/game.h"

namespace tendril::test {
namespace {

struct Gap {
  double mean = 0;          // in levels
  int most_where_flat = 0;  // away from edges
};

bool is_flat_at(const Image& image, int index) {
  const int x = index % image.width();
  const int y = index / image.width();
  for (int i = 0; i < 9; ++i) {
    const Color near = image.at(std::clamp(x + i % 3 - 1, 0, image.width() - 1),
                                std::clamp(y + i / 3 - 1, 0, image.height() - 1));
    if (near != image.at(x, y)) return false;
  }
  return true;
}

// Between the triangles and the pixels, both over black.
Gap gap_of(const Game& game, const tendril_view& view = {}) {
  const Image drawn = game.drawn(view);
  const Image wanted = game.pixels({view.scale, view.only, /*premultiplied=*/1});
  Gap gap;
  for (std::size_t i = 0; i < drawn.pixels().size(); ++i) {
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
      const int levels = std::abs(drawn.pixels()[i].*channel - wanted.pixels()[i].*channel);
      gap.mean += levels / (3.0 * drawn.width() * drawn.height());
      if (is_flat_at(wanted, static_cast<int>(i)))
        gap.most_where_flat = std::max(gap.most_where_flat, levels);
    }
  }
  return gap;
}

Game game_of(const std::string& objects) {
  return Game(pack_of_text("size: [96, 64]\nbackground: '#304050'\nobjects: [" + objects + "]"));
}

void expect_well_formed(const tendril_triangles& all) {
  for (std::uint32_t i = 0; i < 2 * all.vertex_count; ++i) {
    ASSERT_TRUE(all.uvs[i] >= 0 && all.uvs[i] <= 1);
    ASSERT_TRUE(all.positions[i] > -0.01 &&
                all.positions[i] < (i % 2 == 0 ? all.width : all.height) + 0.01);
  }
  // The PixiJS adapter needs each batch's vertices to be its own.
  std::uint32_t index = 0;
  std::uint32_t used = 0;
  for (const tendril_batch& batch : std::span(all.batches, all.batch_count)) {
    ASSERT_EQ(batch.first, index);
    ASSERT_EQ(all.indices[index], used);
    for (; index < batch.first + batch.count; ++index) {
      ASSERT_TRUE(all.indices[index] >= all.indices[batch.first] && all.indices[index] <= used);
      used = std::max(used, all.indices[index] + 1);
    }
  }
  EXPECT_EQ(std::pair(index, used), std::pair(all.index_count, all.vertex_count));
}

class Look : public testing::TestWithParam<const char*> {};

TEST_P(Look, IsDrawnByTrianglesAsByPixels) {
  Game game = game_of(GetParam());
  expect_well_formed(game.step(20).triangles());
  EXPECT_EQ(game.triangles().left_out_count, 0U);
  EXPECT_LT(gap_of(game).mean, 2);
  EXPECT_LT(gap_of(game, {.scale = 1.7, .premultiplied = 1}).mean, 2);
}

INSTANTIATE_TEST_SUITE_P(
    , Look,
    testing::Values(
        "{ kind: sky }",
        "{ kind: shape, at: [48, 32], radius: 40, gradient: [red, '#00ff0040', blue], "
        "gradient_angle: 30 }",
        "{ kind: shape, path: M 0 0 H 96 V 64 H 0 Z, gradient: [white, '#f000', blue], radial: "
        "true }",
        "{ kind: shape, path: M 9 9 L 90 60 V 9 L 9 60 Z, color: white, stroke: { color: red, "
        "width: 8, dashes: [9, 4] }, opacity: 0.5 }",
        "{ kind: shape, path: M 9 9 C 200 0 -99 70 90 60, stroke: { color: white, width: 0.4 } }",
        "{ kind: shape, at: [48, 32], radius: 9000, color: gray, blend: screen, clip: M 9 9 L 80 "
        "20 40 60 Z }",
        "{ kind: shape, at: [48, 32], radius: 30, texture: rock, texture_scale: 0.05, blend: "
        "multiply }",
        "{ kind: shape, at: [48, 32], radius: 30, texture: lava, fit: stretch }",
        "{ kind: text, text: 'B8@ fi', size: 26, at: [2, 30] }, { kind: text, text: small words, "
        "size: 11, at: [2, 50] }",
        "{ kind: sprite, texture: rope, at: [48, 32], size: [70, 40], angle: 20 }",
        "{ kind: parallax, texture: water, speed: 77, angle: 30, scale: 3 }",
        "{ kind: body, at: [48, 9], radius: 24, eye: { open: 0.5 }, texture: rock }",
        "{ kind: tentacle, from: [9, 20], angle: 0, length: 80, stiffness: 3, curl: 90, color: "
        "black, glow: true }",
        "{ kind: tentacle, from: [9, 9], to: [90, 30], length: 110, width: 20, texture: chain, "
        "rim: { color: white, offset: [0, 5] } }",
        "{ kind: tentacle, from: [9, 9], to: [90, 30], length: 110, width: 16, texture: rope, "
        "technique: canvas, opacity: 0.6 }",
        "{ kind: river, path: M -9 20 Q 50 70 105 20, width: 18, texture: lava, flow: 50, banks: "
        "true, glow: true }",
        "{ kind: river, path: M -9 32 H 105, width: 20, color: '#ffffff80', branches: [{ path: M "
        "48 32 V 70 }] }",
        "{ kind: lake, path: M 20 32 C 20 0 76 0 76 32 S 20 64 20 32, shore: 16, glow: true }",
        "{ kind: particles, from: [48, 60], rate: 60, speed: 40, size: [9, 3] }",
        "{ kind: group, at: [48, 32], angle: 30, mirror: true, opacity: 0.5, objects: [{ kind: "
        "shape, radius: 20 }, { kind: shape, at: [15, 0], radius: 15, color: red }] }",
        "{ kind: body, id: ball, at: [20, 9], radius: 4, velocity: [200, 0] }, { kind: trail, "
        "follow: ball }"));

TEST(Triangles, FillTangledPolygonsWithoutHolesOrSpills) {
  Random random(11);
  for (int trial = 0; trial < 40; ++trial) {
    // On a coarse grid, edges often meet, overlap and lie level.
    const double step = trial % 2 == 0 ? 16 : 0.01;
    std::string path = "M";
    for (int corner = 0; corner < 9; ++corner) {
      const double x = step * std::round(random.between(-20, 116) / step);
      path += fmt::format(" {} {}", x, step * std::round(random.between(-20, 84) / step));
    }
    const Game game = game_of("{ kind: shape, color: white, path: " + path + " Z }");
    expect_well_formed(game.triangles());
    const Gap gap = gap_of(game);
    EXPECT_LT(gap.mean, 3) << path;
    EXPECT_LT(gap.most_where_flat, 32) << path;
  }
}

TEST(Triangles, ShowOnlyWhatIsAskedFor) {
  const Game game =
      game_of("{ kind: sky }, { kind: shape, id: dot, at: [20, 20], radius: 9, color: red }");
  const Image drawn = game.drawn({.only = "dot"});
  EXPECT_EQ(drawn.at(20, 20), (Color{255, 0, 0}));
  EXPECT_EQ(drawn.at(50, 50), (Color{0, 0, 0}));
}

TEST(Triangles, NameWhatTheyLeaveOutAndComeNear) {
  const Game game(pack_of_text(R"(size: [200, 120]
background: gray
bloom: { strength: 0.1 }
lighting: { ambient: "#404040" }
objects:
  - { kind: shape, id: cloud, at: [30, 30], radius: 9, blur: 1 }
  - { kind: shape, id: rock, at: [70, 30], radius: 9, shadow: { offset: [1, 1] } }
  - { kind: lake, id: pond, path: M 0 110 H 200 V 120 H 0 Z, reflect: true }
  - { kind: light, at: [120, 50], radius: 110, color: "#b0a070" })"));
  const tendril_triangles all = game.triangles();
  expect_well_formed(all);
  std::vector<std::string> left_out;
  for (const auto& [object, what] : std::span(all.left_out, all.left_out_count))
    left_out.push_back(fmt::format("{} {}", object, what));
  EXPECT_THAT(left_out, testing::ElementsAre("cloud blur", "pond reflection", "rock shadow",
                                             "scene bloom", "scene lighting"));
  EXPECT_LT(gap_of(game).mean, 3);
}

TEST(Triangles, KeepEachTexturesNumberWhileOthersComeAndGo) {
  Game game = game_of(
      "{ kind: sprite, texture: rope }, { kind: shape, id: orb, at: [9, 9], radius: 3, gradient: "
      "[red], radial: true }");
  const auto texture_of = [&](std::size_t batch) {
    return game.triangles().batches[batch].texture;
  };
  const std::uint32_t rope = texture_of(1);
  const std::uint32_t first_orb = texture_of(2);
  for (int green = 1; green <= 36; ++green) {
    for (int blue = 0; blue < 250; ++blue) {
      check(tendril_world_set(game.world(), "orb.gradient",
                              std::array<double, 4>{0, 1.0 * green, 1.0 * blue, 255}.data(), 4));
      ASSERT_EQ(game.step(1).triangles().batches[1].texture, rope);
    }
  }
  tendril_texture texture;
  EXPECT_EQ(tendril_scene_texture(game.scene(), first_orb, &texture, nullptr, 0),
            TENDRIL_BAD_INPUT);
  EXPECT_EQ(tendril_scene_texture(game.scene(), 0, &texture, nullptr, 0), TENDRIL_OK);
}

}  // namespace
}  // namespace tendril::test
