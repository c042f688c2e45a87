#include <tendril/raster/image_file.h>
#include <tendril/raster/render.h>

#include <future>
#include <numeric>

#include "authoring/src/play/playback.h"
#include "raster/src/geometry/vector_math.h"
#include "sim/src/inspect/inspect.h"
#include "sim/src/pack/pack.h"
#include "sim/src/pack/packed_image.h"
#include "sim/src/view/view.h"
#include "support/src/random.h"
#include "support/src/system/files.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/refusal.h"
#include "tests/runtime/game.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kCave = R"(size: [120, 100]
camera: { zoom: 0.5 }
objects:
  - { kind: body, id: hero, at: [20, 80], radius: 6, static: true, color: white }
  - { kind: tentacle, id: arm, from: [60, 10], length: 90, reach: hero }
  - { kind: tentacle, id: rope, from: [110, 0], to: weight }
  - { kind: body, id: weight, at: [110, 50], radius: 5, mass: 3 }
tests: [{ name: secret }])";

std::string refusal_to_load(const std::string& pack) {
  return refusal_of<std::runtime_error>([&] { const Game game(pack); });
}

class Gallery : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(Gallery, RunsFromItsPackAsFromItsFiles) {
  constexpr int kTick = 3;
  constexpr double kScale = 0.25;
  const Pose pose = sim::Playback(Scene::load(GetParam())).pose_at(kTick);
  Game game(pack_of_file(GetParam()));
  EXPECT_TRUE(game.step(kTick).inspect() == sim::inspect_json(pose));
  EXPECT_TRUE(game.pixels({kScale}) == render(sim::draw_frame(pose, {.scale = kScale})));
}

INSTANTIATE_TEST_SUITE_P(, Gallery, testing::ValuesIn(gallery()),
                         [](const auto& of) { return of.param.stem().string(); });

TEST(Pack, HoldsFontsSvgsAndImagesButNoTestsOrFolders) {
  const ScratchDir folder;
  folder.write("parts/limb.yaml",
               "size: [9, 9]\nobjects: [{ kind: sprite, texture: ../forge.png, size: [9, 9] }, { "
               "kind: hydra, shape: ../blob.svg, library: [I] }]");
  folder.write("blob.svg", R"(<svg viewBox="0 0 9 9"><path d="M1 1H8L4 8Z"/></svg>)");
  std::filesystem::copy(source_dir() / "scenes/dungeon/forge.png", folder / "forge.png");
  const auto file = folder.write("cave.yaml", R"(size: [99, 99]
objects:
  - { kind: level, diagram: forge.png }
  - { kind: sprite, texture: forge.png, size: [50, 50] }
  - { kind: hydra, shape: blob.svg, library: [Q] }
  - { kind: group, file: parts/limb.yaml, at: [70, 9], copies: { count: 2, step: [9, 0] } }
  - { kind: text, text: "Æ\nb", at: [9, 40] }
tests: [{ name: secret }])");
  const Image wanted = render(sim::draw_frame(World(Scene::load(file)).pose()));
  const std::string pack = pack_of_file(file);
  EXPECT_EQ(pack, pack_of_file(file));
  std::filesystem::remove(folder / "blob.svg");
  std::filesystem::remove(folder / "forge.png");
  EXPECT_TRUE(Game(pack).pixels() == wanted);
  EXPECT_THAT(pack, Not(HasSubstr("secret")));
  EXPECT_THAT(pack, Not(HasSubstr(folder.path().string())));
}

// Never update that folder: a new format gets a new one.
TEST(Pack, OfFormat1StillOpens) {
  const std::filesystem::path folder = source_dir() / "tests/frozen/pack-1";
  const Image drawn = Game(read_file(folder / "scene.tendril", 1 << 20)).step(30).pixels();
  const Image wanted = load_image(folder / "tick-30.png");
  ASSERT_EQ(drawn.size(), wanted.size());
  // A release may correct a pixel at an edge.
  const auto is_off = [](Color a, Color b) {
    return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 48;
  };
  EXPECT_EQ(std::inner_product(drawn.pixels().begin(), drawn.pixels().end(),
                               wanted.pixels().begin(), 0, std::plus(), is_off),
            0);
}

TEST(Pack, KeepsEveryPixelOfAnImage) {
  Random random(7);
  for (const PixelSize size : {PixelSize{1, 1}, {1, 40}, {40, 1}, {33, 21}}) {
    Image image(size);
    Color color;
    for (Color& pixel : image.pixels())
      pixel = color = random.unit() < 0.9
                          ? color
                          : std::bit_cast<Color>(static_cast<std::uint32_t>(random.bits()));
    EXPECT_TRUE(sim::unpacked_image(sim::packed_image(image), size) == image);
  }
}

TEST(Pack, IsRefusedByNameIfDamagedOrNewer) {
  const std::string pack = pack_of_text(kCave);
  EXPECT_THAT(refusal_to_load(""), StartsWith("this is not a Tendril pack"));
  EXPECT_THAT(refusal_to_load(kCave), StartsWith("this is not a Tendril pack"));
  EXPECT_THAT(refusal_to_load(std::string(pack).replace(8, 1, "\2")),
              HasSubstr("version 2 of the format, which needs a newer Tendril"));
  EXPECT_THAT(refusal_to_load(pack + " "), StartsWith("this pack is damaged"));
  for (std::size_t at = 12; at < pack.size(); ++at) {
    std::string changed = pack;
    changed[at] ^= 4;
    ASSERT_THAT(refusal_to_load(changed), StartsWith("this pack is damaged"));
    ASSERT_THAT(refusal_to_load(pack.substr(0, at)), StartsWith("this pack is damaged"));
  }
}

TEST(Pack, NamesTheReleaseThatKnewAnUnknownKey) {
  std::string pack = pack_of_text(kCave);
  pack.replace(pack.find("reach"), 5, "bloop").replace(pack.find(tendril_version()), 1, "9");
  sim::seal(pack);
  EXPECT_THAT(
      refusal_to_load(pack),
      testing::ContainsRegex(R"(^cave.yaml:5:.*no key "bloop".*Tendril 9[.0-9]+ packed this)"));
}

TEST(Runtime, ATentacleReachesForAHeroThatTheGameMoves) {
  Game game(pack_of_text(kCave));
  for (const std::array<double, 2> hero : {std::array{20.0, 70.0}, std::array{95.0, 75.0}}) {
    check(tendril_world_set(game.world(), "hero.at", hero.data(), hero.size()));
    const tendril_point* points = nullptr;
    std::size_t count = 0;
    check(tendril_world_points(game.step(90).world(), "arm", &points, &count));
    EXPECT_LT(distance({points[count - 1].x, points[count - 1].y}, {hero[0], hero[1]}), 12);
  }
  check(tendril_world_set_color(game.world(), "hero.color", "lime"));
  EXPECT_EQ(game.pixels({.only = "hero"}).at(77, 62), (Color{255, 255, 255}));
  EXPECT_EQ(game.step(1).pixels({.only = "hero"}).at(77, 62), (Color{0, 255, 0}));
  EXPECT_EQ(tendril_world_tick(game.world()), 181);
}

TEST(Runtime, TellsOfEventsAndPulls) {
  Game game(pack_of_text(kCave));
  const tendril_pull* pulls = nullptr;
  std::size_t count = 0;
  check(tendril_world_pulls(game.step(30).world(), "rope", &pulls, &count));
  ASSERT_EQ(count, 2U);
  EXPECT_NEAR(pulls[1].kg.y, -3, 0.05);

  tendril_point at{85, 50};
  check(tendril_world_locate(game.world(), nullptr, &at));
  check(tendril_world_pointer(game.world(), TENDRIL_POINTER_DOWN, at.x, at.y, 2));
  const tendril_event* events = nullptr;
  check(tendril_world_events(game.step(5).world(), &events, &count));
  ASSERT_EQ(count, 1U);
  EXPECT_EQ(std::tuple(events->type, events->tick, events->pointer, events->at.x),
            std::tuple(TENDRIL_EVENT_GRAB, 31, 2, 110));
  EXPECT_STREQ(events->object, "weight");
  EXPECT_EQ(events->other, nullptr);
  check(tendril_world_events(game.step(1).world(), &events, &count));
  EXPECT_EQ(count, 0U);
}

TEST(Runtime, TakesActionsAndKeys) {
  const std::string pack =
      pack_of_text("size: [99, 99]\nobjects: [{ kind: player, at: [50, 50] }]");
  Game by_action(pack);
  Game by_key(pack);
  check(tendril_world_action(by_action.world(), "right", 1));
  check(tendril_world_key(by_key.world(), "ArrowRight", 1));
  EXPECT_EQ(by_action.step(9).inspect(), by_key.step(9).inspect());
  EXPECT_NE(by_key.inspect(), Game(pack).step(9).inspect());
}

TEST(Runtime, RefusesBadCallsAndGoesOn) {
  Game game(pack_of_text(kCave));
  tendril_world* const world = game.world();
  const auto refused = [](tendril_status status) -> std::string {
    return status == TENDRIL_BAD_INPUT ? tendril_message() : "";
  };
  const double number = 1;
  tendril_image image;
  tendril_texture texture;
  char byte = 0;
  const tendril_view unknown{.only = "hero,ram"};
  const tendril_view vast{.scale = 1e9};
  EXPECT_THAT(refused(tendril_world_step(nullptr, 1)), HasSubstr("NULL"));
  EXPECT_THAT(refused(tendril_world_step(world, -1)), HasSubstr("back"));
  EXPECT_THAT(refused(tendril_world_set(world, nullptr, &number, 1)), HasSubstr("NULL"));
  EXPECT_THAT(refused(tendril_world_set(world, "hero.at", &number, 1)), HasSubstr("2 numbers"));
  EXPECT_THAT(refused(tendril_world_set_color(world, "hero.color", "rde")),
              HasSubstr("CSS colour"));
  EXPECT_THAT(refused(tendril_world_set_color(world, "arm.width", "red")),
              HasSubstr("not a colour"));
  EXPECT_THAT(refused(tendril_world_action(world, "jmp", 1)), HasSubstr(R"(did you mean "jump")"));
  EXPECT_THAT(refused(tendril_world_pointer(world, 9, 0, 0, 0)), HasSubstr("phase"));
  EXPECT_THAT(refused(tendril_world_pointer(world, 0, NAN, 0, 0)), HasSubstr("finite"));
  EXPECT_THAT(refused(tendril_world_pixels(world, &unknown, &image)), HasSubstr(R"("ram")"));
  EXPECT_THAT(refused(tendril_world_pixels(world, &vast, &image)), HasSubstr("limit"));
  EXPECT_THAT(refused(tendril_scene_texture(game.scene(), 77, &texture, nullptr, 0)),
              HasSubstr("no texture 77"));
  EXPECT_THAT(refused(tendril_scene_texture(game.scene(), 0, &texture, &byte, 1)),
              HasSubstr("needs 4 bytes"));
  EXPECT_STREQ(tendril_scene_object_id(game.scene(), 3), "weight");
  EXPECT_EQ(tendril_scene_object_id(game.scene(), 4), nullptr);
  EXPECT_EQ(game.step(5).inspect(), Game(pack_of_text(kCave)).step(5).inspect());
}

TEST(Runtime, WorldsOfOneSceneRunOnManyThreadsAndOutliveIt) {
  const std::string pack = pack_of_text(kCave);
  const auto play = [](tendril_world* world, double x) {
    tendril_triangles triangles;
    for (int tick = 0; tick < 10; ++tick) {
      check(tendril_world_set(world, "hero.at", std::array{x + tick, 70.0}.data(), 2));
      check(tendril_world_step(world, 1));
      check(tendril_world_triangles(world, nullptr, &triangles));
    }
    const char* json = nullptr;
    check(tendril_world_inspect(world, nullptr, &json));
    return std::string(json);
  };
  std::vector<std::future<std::string>> results;
  {
    const Game owner(pack);
    for (int i = 0; i < 4; ++i) {
      tendril_world* world = nullptr;
      check(tendril_world_new(owner.scene(), &world));
      results.push_back(std::async(std::launch::async, [=] {
        std::string result = play(world, 20 * i);
        tendril_world_free(world);
        return result;
      }));
    }
  }
  for (int i = 0; i < 4; ++i) EXPECT_EQ(results[i].get(), play(Game(pack).world(), 20 * i));
}

}  // namespace
}  // namespace tendril::test
