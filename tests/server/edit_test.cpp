#include <gmock/gmock.h>
#include <tendril/error.h>

#include "authoring/src/edit/path_handles.h"
#include "authoring/src/edit/scene_text.h"
#include "authoring/src/edit/text_encoding.h"
#include "sim/src/files/scene_file.h"

namespace tendril::sim {
namespace {

using testing::EndsWith;

std::string edited(const std::string& text, const std::string& path, const std::string& json) {
  const Setting setting{path, read_literal(json), path.ends_with(".path")};
  const auto read = [](const auto& /*file*/, std::size_t /*limit*/) {
    return "{size: [8, 8], objects: [{kind: sky, id: a}, {kind: sky, id: b}]}";
  };
  return with_setting(text, address_of(read_scene_file("s.yaml", {.read = read}), setting.id()),
                      setting);
}

TEST(SceneText, ReplacesOneValueAndKeepsEveryOtherByte) {
  const std::string head = "# café\nsize: [8,  8]   # odd\nobjects:\n  - {kind: body}\n  - id: b\n";
  EXPECT_EQ(edited(head + "    radius:   28  # px\n\n# end", "b.radius", "30.5"),
            head + "    radius:   30.5  # px\n\n# end");
}

TEST(SceneText, FindsTheEndOfEveryKindOfValue) {
  for (const std::string old : {"plain text", R"("say \"#hi\"")", "'it''s'", "two\n      lines",
                                ">-\n      M 0 0\n      L 1 1", "| # note\n      M 0 0",
                                "[1, [2, \"]\"], ]", "{x: 1, # }\n      y: 2 }", "~", "null"}) {
    EXPECT_EQ(edited("objects:\n  - key: " + old + "\n    next: 1 # kept\n", "a.key", "7"),
              "objects:\n  - key: 7\n    next: 1 # kept\n")
        << old;
  }
  EXPECT_EQ(edited("seed:\nsize: 1", "scene.seed", "7"), "seed: 7\nsize: 1");
  EXPECT_EQ(edited("size:\n- 1\n- 2\nseed: 1", "scene.size", "7"), "size:\n  7\nseed: 1");
}

TEST(SceneText, ChangesOnlyTheItemsOfAListThatDiffer) {
  EXPECT_EQ(edited("objects:\n- width:\n  - 44.0 # root\n  - 12 # tip\n", "a.width", "[44,9]"),
            "objects:\n- width:\n  - 44.0 # root\n  - 9 # tip\n");
  EXPECT_EQ(edited("size: [ 1,2 ]", "scene.size", "[30,40]"), "size: [ 30,40 ]");
}

TEST(SceneText, APathKeepsItsLinesAndItsQuotes) {
  const auto with_path = [](const std::string& old, const std::string& data) {
    const std::string head = "objects:\r\n  - path: ";
    const std::string tail = "\r\n    next: 1\r\n";
    const std::string text = edited(head + old + tail, "a.path", '"' + data + '"');
    return text.substr(head.size(), text.size() - head.size() - tail.size());
  };
  for (const auto& [open, close] : {std::pair{"", ""},
                                    {"'", "'"},
                                    {"\"", "\""},
                                    {"| # note\r\n      ", ""},
                                    {">-\r\n      ", ""}}) {
    const auto lines = [&](const char* first, const char* second) {
      return std::string(open) + first + "\r\n      " + second + close;
    };
    const std::string old = lines("M 0 0  L 1-1", "L 2 2 Z");
    EXPECT_EQ(with_path(old, "M 5 0 L 1-1 L 2 7 Z"), lines("M 5 0  L 1-1", "L 2 7 Z"));
    EXPECT_EQ(with_path(old, "M 0 0 L 1 9 L 2 2 Z"), lines("M 0 0  L 1 9", "L 2 2 Z"));
    EXPECT_EQ(with_path(old, "M 0 0 L 1-1 L 2 2"), lines("M 0 0  L 1-1", "L 2 2"));
  }
  EXPECT_EQ(edited("objects: [{path: M 0 0}]", "a.path", R"("M 1,1")"),
            R"(objects: [{path: "M 1,1"}])");
}

TEST(SceneText, AddsMissingKeysInTheStyleAroundThem) {
  EXPECT_EQ(edited("objects:\n  - kind: body # hero\n  - {}\n", "a.color", R"("#ff0000")"),
            "objects:\n  - kind: body # hero\n    color: \"#ff0000\"\n  - {}\n");
  EXPECT_EQ(edited("objects: [{ kind: body }]", "a.blend", R"("add")"),
            "objects: [{ kind: body, blend: add }]");
  EXPECT_EQ(edited("size: 1\r\n", "scene.physics.gravity", "[0,400]"),
            "size: 1\r\nphysics: { gravity: [0, 400] }\r\n");
  EXPECT_EQ(edited("objects: [{glow: true}]", "a.glow.pulse", "2"),
            "objects: [{glow: { pulse: 2 }}]");
}

TEST(SceneText, JsonStaysJson) {
  EXPECT_EQ(edited("{\n  \"size\": 1\n}\n", "scene.background", R"("red")"),
            "{\n  \"size\": 1,\n  \"background\": \"red\"\n}\n");
}

TEST(SceneText, MatchesKeysAsTheLoaderDoes) {
  EXPECT_EQ(edited("objects: [{Colour: red}]", "a.color", R"("blue")"),
            "objects: [{Colour: blue}]");
  EXPECT_EQ(edited("objects: [{grab: {break-at: 1}}]", "a.grab.break_at", "2"),
            "objects: [{grab: {break-at: 2}}]");
  EXPECT_EQ(edited("textures: {Far: a, far: b}", "scene.textures.far", R"("c")"),
            "textures: {Far: a, far: c}");
}

TEST(SceneText, LeavesWhatAnAliasNamesAlone) {
  const std::string first = "objects:\n- &one {glow: &g {color: red, pulse: 1}}\n";
  EXPECT_EQ(edited(first + "- {glow: *g}", "b.glow.pulse", "2"),
            first + "- {glow: { <<: *g, pulse: 2 }}");
  EXPECT_EQ(edited(first + "- {<<: *one}", "b.glow.pulse", "2"),
            first + "- {<<: *one, glow: { color: red, pulse: 2 }}");
}

TEST(SceneText, KeepsTheEncoding) {
  EXPECT_EQ(encode_text("é🐙", "\xFF\xFE"), std::string("\xFF\xFE\xE9\0\x3D\xD8\x19\xDC", 8));
  for (const char* mark : {"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    const std::string before = encode_text("# é🐙\nseed: 1\n", mark);
    EXPECT_EQ(encoding_of(before), mark);
    EXPECT_EQ(edited(before, "scene.seed", "22"), encode_text("# é🐙\nseed: 22\n", mark));
  }
  EXPECT_THROW(encoding_of("\xFF\xFE\x3D\xD8"), InputError);
}

TEST(SceneText, RefusesWhatHasNoPlace) {
  EXPECT_THROW(edited("objects: [{}]", "nobody.width", "1"), InputError);
  EXPECT_THROW(edited("objects: [{}]", "b.width", "1"), InputError);
  EXPECT_THROW(edited("objects: [{", "a.width", "1"), InputError);
}

TEST(SceneText, AppendsATestToAnyFormOfFile) {
  const std::vector<TimedInput> input{{3, PointerInput{PointerInput::Phase::kDown, {1.25, 2}}},
                                      {4, PointerInput{PointerInput::Phase::kUp, {}, 1}},
                                      {4, KeyInput{true, "KeyA"}}};
  const std::vector<std::int64_t> ticks{0, 9};
  EXPECT_EQ(with_test("size: 1 # small\n", {.name = "pull", .input = input, .snapshots = ticks}),
            R"(size: 1 # small

tests:
  - name: pull
    input:
      - { tick: 3, pointer: down, at: [1.25, 2] }
      - { tick: 4, pointer: up, finger: 1 }
      - { tick: 4, key: down, code: KeyA }
    snapshots: [0, 9]
)");
  const auto with_plain = [&](const char* text) {
    return with_test(text, {.name = "t", .snapshots = ticks});
  };
  EXPECT_EQ(with_plain("tests:\n- name: a # old\nsize: 1"),
            "tests:\n- name: a # old\n- name: t\n  snapshots: [0, 9]\nsize: 1");
  EXPECT_EQ(with_plain("tests: [] # none\n"),
            "tests: # none\n  - name: t\n    snapshots: [0, 9]\n");
  EXPECT_EQ(with_plain("tests: [{name: a}]"), "tests: [{name: a}, { name: t, snapshots: [0, 9] }]");
  EXPECT_THAT(with_plain(R"({"size": 1})"),
              EndsWith(R"(1, "tests": [{ "name": "t", "snapshots": [0, 9] }]})"));
}

TEST(PathHandles, AreThePointsAndControlPoints) {
  const std::vector<PathHandle> handles = handles_of_path("M1 2 q3,4 5,6 h10 z l1 1 a5 5 0 011 1");
  std::vector<Point> places;
  places.reserve(handles.size());
  for (const PathHandle& handle : handles) places.push_back(handle.at);
  EXPECT_EQ(places, (std::vector<Point>{{1, 2}, {4, 6}, {6, 8}, {16, 8}, {2, 3}, {3, 4}}));
  EXPECT_TRUE(handles[1].is_control);
  EXPECT_FALSE(handles[2].is_control);
}

TEST(PathHandles, MovingOneRewritesOnlyWhatItMust) {
  EXPECT_EQ(with_handle_moved("M -40 620 Q 300,520 640 610 T 1320 570", 1, {310, 520}),
            "M -40 620 Q 310,520 640 610 T 1320 570");
  EXPECT_EQ(with_handle_moved("m0 0 10 0 10 0 10 0", 1, {12, 3}), "m0 0 12 3 8 -3 10 0");
  EXPECT_EQ(with_handle_moved("M1-2.5.5.5", 0, {1, 2}), "M1 2 .5.5");
  EXPECT_THROW(with_handle_moved("M 0 0", 1, {}), InputError);
}

}  // namespace
}  // namespace tendril::sim
