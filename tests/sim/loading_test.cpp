#include <tendril/raster/image_file.h>

#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/scene_source.h"
#include "sim/src/assets/textures/made_textures.h"
#include "sim/src/inspect/json.h"
#include "support/src/random.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/refusal.h"
#include "tests/helpers/text.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kClean = R"(size: [60, 40]
objects:
  - kind: tentacle
    from: [10, 20]
    angle: 0
    length: 40
    joint: rope
    width: 12.5
    color: "#ff8800"
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST(FilesAsPeopleWriteThem, GiveTheSamePicture) {
  std::string little_endian = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char letter : std::string(kClean)) {
    little_endian += {letter, '\0'};
    big_endian += {'\0', letter};
  }
  const Image clean = picture(scene_of(kClean));
  for (const std::string& variant :
       {"\xEF\xBB\xBF" + std::string(kClean), little_endian, big_endian,
        replaced(kClean, "\n", "\r\n"), replaced(kClean, "\n", "\r"),
        replaced(kClean, "\n", " # caf\xE9, it's\n"), "---\n" + std::string(kClean) + "...\n",
        replaced(kClean, "12.5", "'12.5'"), replaced(kClean, "12.5", "+1.25e1"),
        replaced(kClean, "color", "Color"), replaced(kClean, "color", "colour"),
        replaced(replaced(kClean, "rope", "ROPE"), "kind: tentacle", "Kind: Tentacle"),
        replaced(kClean, "\"#ff8800\"", "rgb(255, 136, 0)"),
        replaced(kClean, "objects:", "objects: #add more"),
        "define: [&w 12.5, &base {width: *w, Colour: red}]\n" +
            replaced(kClean, "width: 12.5", "<<: *base"),
        std::string("{\n\t\"size\": [60, 40],\n\t\"objects\": [{\"kind\": \"tentacle\", \"from\": "
                    "[10, 20], \"angle\": 0,\n"
                    "\t\t\"length\": 40, \"width\": 12.5, \"color\": \"#ff8800\"}]\n}")}) {
    EXPECT_EQ(picture(scene_of(variant)), clean) << variant;
    EXPECT_TRUE(sim::looks_like_scene(variant)) << variant;
  }
}

std::string words_of(const std::string& yaml) {
  return shown(pose_at(scene_of(yaml), 0), "t", "text");
}

TEST(FilesAsPeopleWriteThem, MayAskQuestionsInsideBrackets) {
  for (const std::string words : {"Play again?", "Rejouer ?", "Who? Me?!", "?x", "a?b"}) {
    const std::string wanted = '"' + words + '"';
    EXPECT_EQ(words_of(small("{ kind: text, id: t, text: " + words + " }")), wanted);
    EXPECT_EQ(words_of(small("{ kind: text, text: " + words + ", id: t }")), wanted);
    EXPECT_EQ(words_of("size: [9, 9]\nobjects:\n- kind: text\n  id: t\n  text: " + words), wanted);
  }
  EXPECT_EQ(words_of("size: [9, 9]\nobjects:\n- ? kind\n  : text\n  id: t\n  text: a"), R"("a")");
  EXPECT_EQ(words_of(small("{ ? kind : text, id: t, text: '? ?' }")), R"("? ?")");
}

TEST(FilesAsPeopleWriteThem, MayEscapeAnyCharacterAsJsonDoes) {
  const auto scene = [](const std::string& value) {
    return R"({"size": [9, 9], "objects": [{"kind": "text", "id": "t", "text": )" + value + "}]}";
  };
  EXPECT_EQ(words_of(scene(R"("\ud83d\ude00 \uD83D\uDC19\u00e9")")), R"("😀 🐙é")");
  EXPECT_EQ(words_of(scene(R"(&name "\\\ud83d\ude00")")), R"("\\😀")");
  EXPECT_EQ(words_of(scene(R"("\\ud83d")")), R"("\\ud83d")");
  EXPECT_EQ(words_of(scene(R"('\ud83d\ude00')")), R"("\\ud83d\\ude00")");
  EXPECT_THAT(refusal(scene(R"("\ud83d!")")),
              AllOf(StartsWith("cave.yaml:1:66"), HasSubstr("half")));
}

TEST(Messages, NameAnEncodingThatCanOnlyBeGuessed) {
  for (const std::string latin1 : {"caf\xE9", "\xF8l", "o\xF9"}) {
    EXPECT_THAT(refusal("size: [9, 9]\nobjects:\n- {kind: text, text: " + latin1 + "}"),
                AllOf(StartsWith("cave.yaml:3:22"), HasSubstr("save the file as UTF-8")));
  }
  EXPECT_THAT(refusal(std::string("s\0i\0z\0e\0", 8)), HasSubstr("UTF-16 without its mark"));
}

template <typename Key, typename T>
constexpr bool kReadsAs = requires(sim::Settings settings, Key key) { T{settings.get(key)}; };
template <typename Key>
constexpr bool kIsARate = requires(sim::Settings settings, Key key) { settings.travel(key); };

// A setting is named by its key and read as its own type, or the program does not compile.
static_assert(kReadsAs<sim::Key<Color>, Color> && !kReadsAs<sim::Key<Color>, double>);
static_assert(!kReadsAs<const char*, double> && !kReadsAs<sim::Field, double>);
static_assert(kIsARate<sim::Key<double>> && !kIsARate<sim::Key<Point>>);

TEST(FilesAsPeopleWriteThem, NameImagesWithBackslashesSpacesAndAccents) {
  const ScratchDir dir;
  save_image(stripes({kRed}, 8), dir / "Mes décors/art work/Rock.png");
  const auto load = [&](const std::string& name) {
    return Scene::load(dir.write("Mes décors/cave.yaml",
                                 "size: [8, 8]\nobjects:\n- kind: parallax\n  texture: " + name));
  };
  EXPECT_EQ(picture(load(R"(art work\Rock.png)")), stripes({kRed}, 8));
  EXPECT_THAT(refusal_of([&] { load("art work/rock.png"); }),
              AllOf(HasSubstr("cave.yaml:4:12"), HasSubstr("letter case")));
  dir.write("Mes décors/broken.png", "\x89PNG\r\n\x1a\nnot really");
  EXPECT_THAT(refusal_of([&] { load("broken.png"); }),
              AllOf(HasSubstr("cave.yaml:4:12"), HasSubstr("broken.png")));
}

TEST(Messages, NameThePlaceAndTheCure) {
  EXPECT_EQ(refusal(replaced(kClean, "width", "widht")),
            R"(cave.yaml:8:5: error: a tentacle has no key "widht"; did you mean "width"?)");
  const struct {
    const char* from;
    const char* to;
    const char* place;
    const char* cause;
  } slips[] = {
      {"\"#ff8800\"", "#ff8800", "9:12", "unquoted #"},
      {"color: \"#ff8800\"", "gradient: [#ff8800, red]", "9:16", "unquoted #"},
      {"color: \"#ff8800\"", "gradient:\n    - #f80\n    - red", "10:7", "unquoted #"},
      {"color: \"#ff8800\"", "eye: { color: #f80 }", "9:19", "unquoted #"},
      {"color: \"#ff8800\"", "eye: { color: rgb(1, 2, 3) }", "9:19", "in quotes"},
      {"    width", "\twidth", "8:1", "tab"},
      {"width: ", "width:\u00A0", "8:11", "no-break space"},
      {"size:", "```yaml\nsize:", "1:1", "code fence"},
      {"objects:", "// mine\nobjects:", "2:1", "not //"},
      {"angle: 0", "width: 3", "8:5", R"("width" is repeated; it is also on line 5)"},
      {"angle: 0", "Colour: red", "9:5", "repeated"},
      {"12.5", "12,5", "8:12", "decimal comma"},
      {"12.5", "[12,5, 3]", "8:12", "decimal comma"},
      {"[10, 20]", "[10,5, 20]", "4:11", "decimal comma"},
      {"width: 12.5", "eye: {open: 0,5}", "8:19", "decimal comma"},
      {"12.5", "12px", "8:12", "plain number (in px)"},
      {"12.5", ".nan", "8:12", "finite"},
      {"12.5", "1e999", "8:12", "finite"},
      {"12.5", "-1", "8:12", "from 0 to 10000"},
      {"12.5", "", "8:5", "not empty"},
      {"12.5", "{sine: 3}", "8:19", "two values"},
      {"12.5", "{keys: {2: 1, 1: 2}}", "8:29", "rising"},
      {"12.5", "{keys: {0: 1}, rate: 2}", "8:33", "does not go with"},
      {"angle: 0", "links: {sine: [3, 4]}", "5:12", "cannot be animated"},
      {"rope", "roap", "7:12", R"(did you mean "rope"?)"},
      {"tentacle", "tentacel", "3:11", R"(did you mean "tentacle"?)"},
      {"kind", "knid", "3:5", R"(did you mean "kind"?)"},
      {"angle: 0", "to: hero", "5:9", R"(no object has the id "hero")"},
      {"angle: 0", "texture: rope", "5:14", "not both"},
      {"color: \"#ff8800\"", "texture: lave", "9:14", R"(did you mean "lava"?)"},
      {"from: [10, 20]", "id: a", "3:5", R"(needs "from")"},
      {"[60, 40]", "[60.5, 40]", "1:7", "whole pixels"},
      {"size:", "tendril_scene: 2\nsize:", "1:16", "newer"},
      {"[10, 20]", "[10, 20", "5:10", "not closed"},
  };
  for (const auto& slip : slips) {
    EXPECT_THAT(refusal(replaced(kClean, slip.from, slip.to)),
                AllOf(StartsWith(std::string("cave.yaml:") + slip.place + ": error: "),
                      HasSubstr(slip.cause)));
  }
}

TEST(Messages, ARepeatedIdNamesBothLines) {
  EXPECT_THAT(refusal("size: [9, 9]\nobjects:\n- {kind: body}\n- {kind: sky, id: body-1}"),
              AllOf(StartsWith("cave.yaml:4:"), HasSubstr("repeated"), HasSubstr("line 3")));
}

TEST(Messages, WhatWouldTripThePhysicsNamesTheObjectAndItsLine) {
  for (const std::string keys :
       {"kind: body, path: M 0 0 L 100 0 L 50 0.01 Z", "kind: body, path: M 5 5",
        "kind: body, radius: 0", "kind: body, mass: 1e30", "kind: body, mass: 0",
        "kind: body, at: [.inf, 0]", "kind: body, path: M 0 0 L nan 5 L 5 5",
        "kind: tentacle, from: [0, 0], length: 0", "kind: tentacle, from: [5, 5], to: [5, 5]",
        "kind: tentacle, from: [0, 0], to: [100, 0], length: 50",
        "kind: tentacle, from: [0, 0], length: 5, links: 500", "kind: river, path: M 1 1 L 1 1"}) {
    EXPECT_THAT(refusal("size: [9, 9]\nobjects:\n- {id: culprit, " + keys + "}"),
                AllOf(StartsWith("cave.yaml:3:"), HasSubstr("\"culprit\": ")));
  }
}

TEST(Limits, AreRefusedByName) {
  EXPECT_THAT(refusal("size: [16385, 9]\nobjects: []"), HasSubstr("16384"));
  EXPECT_THAT(refusal("size: [16000, 16000]\nobjects: []"), HasSubstr("megapixels"));
  EXPECT_THAT(refusal(small("{kind: tentacle, from: [0, 0], links: 1001}")),
              HasSubstr("from 1 to 1000"));
  EXPECT_THAT(refusal(small("{kind: river, path: M 0 0 H 9, quality: 1025}")),
              HasSubstr("from 1 to 1024"));
  EXPECT_THAT(refusal(small("{kind: river, color: red, quality: 1024, path: M 0 0" +
                            repeated(" h 9", 3000) + "}")),
              HasSubstr("10 million"));
  EXPECT_THAT(refusal(small("", "define: " + repeated("[", 70) + repeated("]", 70))),
              HasSubstr("64 levels"));
  EXPECT_THAT(refusal(small("", "define: &loop [*loop]")), HasSubstr("contains itself"));
  EXPECT_THAT(refusal(small("", "define: [&a [" + repeated("0,", 99) + "], &b [" +
                                    repeated("*a ,", 99) + "], [" + repeated("*b ,", 99) + "]]")),
              HasSubstr("250,000 nodes"));
  EXPECT_THAT(refusal(small("&s {kind: sky}" + repeated(", *s ", 20'000))),
              HasSubstr("20,000 objects"));
  EXPECT_THAT(refusal(small(
                  "&t {kind: tentacle, from: [0, 0], links: 1000, joint: elastic, collide: false}" +
                  repeated(", *t ", 50))),
              HasSubstr("50,000 bodies"));
  EXPECT_THAT(refusal(small("&b {kind: body}" + repeated(", *b ", 1001))),
              HasSubstr("500,000 contacts"));
  const ScratchDir dir;
  EXPECT_THAT(refusal_of([&] { Scene::load(dir.write("big.yaml", std::string(3 << 20, '#'))); }),
              HasSubstr("2 MB"));
  EXPECT_THAT(refusal_of([] { pose_at(scene_of(small("{kind: body}")), 216'001); }),
              HasSubstr("216,000"));
}

TEST(Loading, DamagedFilesLoadOrAreRefused) {
  const std::string whole =
      std::string(kClean) +
      "  - {kind: river, color: red, path: M 0 0 Q 9 9 30 0, glow: {pulse: {sine: [0, 1]}}}\n"
      "  - {kind: body, path: M 0 0 a 9 9 0 1 1 5 5 z}\n";
  const std::string letters = "{}[]:,-#&*'\"\n\t 0.9e";
  Random random(3);
  int loaded = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = whole;
    const char letter = letters[random.integer(0, static_cast<int>(letters.size()) - 1)];
    text[random.integer(0, static_cast<int>(text.size()) - 1)] = letter;
    try {
      sim::draw_frame(pose_at(scene_of(text), 1));
      ++loaded;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), StartsWith("cave.yaml"));
    }
  }
  EXPECT_GT(loaded, 10);
}

TEST(Loading, ALaterLoadTakesOverOnlyTheTexturesThatAreStillRight) {
  const ScratchDir dir;
  save_image(stripes({kRed, kWhite}, 4), dir / "rock.png");
  const auto file = dir.write("cave.yaml", R"(size: [16, 16]
textures: {hot: {generate: lava, size: [8, 8]}, part: {file: rock.png, rect: [0, 0, 4, 4]}}
objects: [{kind: parallax, texture: hot, id: a}, {kind: parallax, texture: part, at: [0, 8]}])");
  sim::MadeTextures made;
  const auto images_after_loading = [&](const std::vector<std::string>& overrides) {
    EXPECT_EQ(picture(sim::load_scene(file, {.overrides = overrides, .textures = &made})),
              picture(Scene::load(file, overrides)));
    return made.images;
  };
  const auto first = images_after_loading({});
  EXPECT_EQ(images_after_loading({"a.opacity=0.5"}), first);
  for (const char* change : {"scene.seed=2", "scene.textures.hot.detail=2", "a.tint=gray",
                             "scene.textures.part.rect=[4,0,4,4]"}) {
    EXPECT_EQ(images_after_loading({change}).size(), first.size()) << change;
  }
  save_image(stripes({kWhite, kRed}, 4), dir / "rock.png");
  images_after_loading({"scene.textures.part.rect=[4,0,4,4]"});
}

TEST(Loading, DefaultIdsCountEachKind) {
  EXPECT_THAT(scene_of(small("{kind: sky}, {kind: body, id: hero}, {kind: body}, {kind: sky}"))
                  .object_ids(),
              ElementsAre("sky-1", "hero", "body-2", "sky-2"));
}

TEST(Loading, ABrokenSceneStillLooksLikeOneAndOtherYamlDoesNot) {
  EXPECT_TRUE(sim::looks_like_scene("size: [1,\nobjects:\n\t- {{"));
  EXPECT_TRUE(sim::looks_like_scene(R"({"tendril_scene":1,)"));
  EXPECT_FALSE(sim::looks_like_scene("# objects: none\nmap:\n  objects: []"));
  EXPECT_FALSE(sim::looks_like_scene(R"({"tick": {"objects": {}}})"));
}

TEST(Overrides, SetAnyKeyAtAnyDepth) {
  const std::string yaml = small(
      "{kind: river, id: r, path: M 0 0 H 9, texture: rope, glow: blue, branches: [M 0 0 V 9]}");
  const Pose pose =
      pose_at(scene_of(yaml, {},
                       {"r.Width=[3,4]", "r.width.1=5", "r.color=#102030", "r.glow.pulse=2",
                        "r.branches.0.flow=7", "r.path=M 0,0 L 20,0"}),
              0);
  EXPECT_EQ(shown(pose, "r", "width"), "[3,5]");
  EXPECT_EQ(shown(pose, "r", "color"), R"("#102030")");
  EXPECT_THAT(shown(pose, "r", "glow"),
              AllOf(HasSubstr(R"("color":"#0000ff")"), HasSubstr(R"("pulse":2)")));
  EXPECT_EQ(shown(pose, "r", "branches"), R"([{"flow":7,"path":"M 0 0 V 9"}])");
  EXPECT_EQ(pose.points("r").back(), (Point{20, 0}));
  EXPECT_EQ(shown(pose_at(scene_of(yaml, {}, {"r.glow="}), 0), "r", "glow"), "false");
}

TEST(Overrides, AreBlamedByTheirFlag) {
  EXPECT_EQ(
      refusal(kClean, {"tentacle-1.widht=3"}),
      R"(--set tentacle-1.widht: error: a tentacle has no key "widht"; did you mean "width"?)");
  EXPECT_THAT(refusal(kClean, {"tentacle1.width=3"}), HasSubstr(R"(did you mean "tentacle-1"?)"));
  EXPECT_THAT(refusal(kClean, {"scene.size=[99999,1]"}), StartsWith("--set scene.size: "));
  EXPECT_THAT(refusal(kClean, {"width"}), HasSubstr("ID.KEY=VALUE"));
}

TEST(TestsSection, SpellsOutGlides) {
  const Scene scene = scene_of(small("{kind: body, id: b}", R"(tests:
  - name: pull
    input: [{tick: 5, pointer: move, at: [40, 0], over: 4}, {tick: 2, pointer: down, at: [0, 0]},
            {tick: 6, key: down, code: KeyA}, {tick: 9, action: jump, value: 0.5}]
    snapshots: [30, 0, 30]
    tolerance: {levels: 2, pixels: 9}
    crop: [1, 2, 30, 40]
    mask: [[5, 6, 7, 8]]
    expect: [{tick: 3, path: b.at, near: [1, 2], within: 4}, {tick: 4, path: b.at, count: 2}])"));
  const sim::SceneTest& test = sim::find_test(scene, "pull");
  std::vector<std::pair<std::int64_t, double>> moves;
  for (const auto& [tick, input] : test.input) {
    if (const auto* pointer = std::get_if<PointerInput>(&input))
      moves.emplace_back(tick, pointer->at_world_px.x);
  }
  EXPECT_EQ(moves, (decltype(moves){{2, 0}, {5, 10}, {6, 20}, {7, 30}, {8, 40}}));
  EXPECT_EQ(std::get<ActionInput>(test.input.back().input).value, 0.5);
  EXPECT_THAT(test.snapshots, ElementsAre(0, 30));
  EXPECT_EQ(test.tolerance_pixels, 9);
  EXPECT_EQ(test.crop, (PixelRect{1, 2, 30, 40}));
  EXPECT_THAT(test.masks, ElementsAre(PixelRect{5, 6, 7, 8}));
  EXPECT_EQ(sim::on_one_line(sim::json_of(test.expectations[0].wanted)), "[1, 2]");
  EXPECT_EQ(test.expectations[1].check, sim::Expectation::Check::kCount);
  EXPECT_THAT(refusal_of([&] { sim::find_test(scene, "push"); }), HasSubstr("\"pull\""));
}

TEST(TestsSection, RefusesWhatCannotBeMeant) {
  const auto refused = [](const std::string& tests) {
    return refusal(small("{kind: body}", "tests: [" + tests + "]"));
  };
  EXPECT_THAT(refused("{name: ../up}"), HasSubstr("file's name"));
  EXPECT_THAT(refused("{name: a, input: [{tick: 0, action: lefft}]}"), HasSubstr(R"("left")"));
  EXPECT_THAT(refused("{name: a}, {name: A}"), HasSubstr("repeated"));
  EXPECT_THAT(refused("{name: a, snapshots: [1.5]}"), HasSubstr("whole"));
  EXPECT_THAT(refused("{name: a, crop: [0, 0, 201, 9]}"), HasSubstr("outside"));
  EXPECT_THAT(refused("{name: a, input: [{tick: 0, pointer: down}]}"), HasSubstr(R"(needs "at")"));
  EXPECT_THAT(refused("{name: a, expect: [{tick: 0, path: b.at, count: 2}]}"),
              HasSubstr("no object"));
}

}  // namespace
}  // namespace tendril::test
