// What loading makes of parts, copies, `set` and `random`.

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/scene_source.h"
#include "raster/src/formats/image_codec.h"
#include "sim/src/assets/textures/made_textures.h"
#include "sim/src/model/scene_data.h"
#include "tests/helpers/refusal.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Parts : public testing::Test {
 protected:
  Scene load(const std::string& objects, const std::vector<std::string>& overrides = {},
             const std::string& more_keys = "") {
    files_["cave.yaml"] = small(objects, more_keys);
    const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
      const auto found = files_.find(file.lexically_normal());
      if (found == files_.end()) throw InputError({file}, "no such file");
      return found->second;
    };
    return sim::load_scene("cave.yaml", {overrides, read, 1, &textures_});
  }

  Pose pose(const std::string& objects, const std::vector<std::string>& overrides = {}) {
    return pose_at(load(objects, overrides), 0);
  }

  std::string refused(const std::string& objects, const std::vector<std::string>& overrides = {}) {
    return refusal_of([&] { load(objects, overrides); });
  }

  std::map<std::string, std::string> files_{
      {"parts/squid.yaml", R"(size: [200, 100]
seed: 7
textures: { skin: { generate: suckers }, flag: art/flag.png }
objects:
  - { kind: body, id: head, static: true, at: [50, 40], gradient: [red, blue] }
  - { kind: tentacle, id: arm, from: head, angle: 0, length: 120, texture: skin }
  - { kind: sprite, id: flag, at: [20, 80], texture: flag }
  - { kind: sprite, id: badge, at: [60, 80], texture: art/flag.png }
  - { kind: lake, path: M 100 70 H 200 V 100 H 100 Z }
)"},
      {"parts/art/flag.png", raster::encode_png(stripes({kRed, kBlue}, 4))}};
  sim::MadeTextures textures_;
};

std::string squid(const std::string& id, const std::string& more = "") {
  return fmt::format("{{kind: group, id: {}, file: parts/squid.yaml, {}}}", id, more);
}

TEST_F(Parts, LookAsTheyDoAloneWhateverTheSceneCallsItsTextures) {
  const Image used =
      picture(load(squid("a"), {}, "textures: {skin: {generate: rock}, water: {generate: lava}}"));
  const auto read = [&](const std::filesystem::path& file, std::size_t) { return files_.at(file); };
  const Image alone =
      picture(sim::load_scene("parts/squid.yaml", {{"scene.background=transparent"}, read}));
  EXPECT_EQ(largest_difference(used, alone), 0);
}

TEST_F(Parts, ShareTheirTextures) {
  load(squid("a"));
  const std::size_t images = textures_.images.size();
  load(squid("a", "copies: 20") + "," + squid("b") +
       ", {kind: group, file: parts/../parts/squid.yaml}");
  EXPECT_EQ(textures_.images.size(), images);
}

TEST_F(Parts, AUseMayAmendOrReplaceATexture) {
  const Image plain = picture(load(squid("a")));
  const Image amended = picture(load(squid("a"), {"a.textures.skin.colors=[green]"}));
  EXPECT_GT(largest_difference(plain, amended), 50);
  EXPECT_EQ(
      largest_difference(
          amended,
          picture(load(squid("a", "textures: {skin: {generate: suckers, colors: [green]}}")))),
      0);
}

TEST_F(Parts, SetChangesOneUseAndFlagsHaveTheLastWord) {
  const Pose now = pose(squid("a",
                              "set: {head.color: teal, arm: {width: 3}, '*.opacity': 0.5, "
                              "flag.opacity: 1, head.at.0: 70}") +
                            "," + squid("b"),
                        {"*/arm.length=50", "a/badge.opacity=0.25"});
  EXPECT_EQ(shown(now, "a/head", "color"), R"("#008080")");
  EXPECT_EQ(shown(now, "a/head", "at"), "[70,40]");
  EXPECT_EQ(shown(now, "b/head", "at"), "[50,40]");
  EXPECT_EQ(shown(now, "a/arm", "width"), "3");
  EXPECT_EQ(shown(now, "b/arm", "length"), "50");
  EXPECT_EQ(shown(now, "a/arm", "opacity"), "0.5");
  EXPECT_EQ(shown(now, "a/flag", "opacity"), "1");
  EXPECT_EQ(shown(now, "a/badge", "opacity"), "0.25");
}

TEST_F(Parts, AnOuterSetDropsTheRivalOfAnInnerOne) {
  const Pose now = pose("{kind: group, id: g, set: {a/head.texture: rock}, objects: [" +
                        squid("a", "set: {head.color: teal}") + "]}");
  EXPECT_EQ(shown(now, "g/a/head", "texture"), R"("rock")");
}

TEST_F(Parts, AnIdMeansTheNearestObject) {
  const std::string outside =
      "{kind: body, id: head, at: [0, 9]}, {kind: body, id: hero, at: [99, 9]},";
  const Pose now = pose(outside + squid("a", "set: {arm.to: hero}") + "," +
                        squid("b", "set: {arm.from: /head, flag.follow: a/head}"));
  EXPECT_EQ(shown(now, "a/arm", "from"), R"("a/head")");
  EXPECT_THAT(now.points("a/arm").back(), IsNear({99, 9}, 1e-6));
  EXPECT_THAT(now.points("b/arm").front(), IsNear({0, 9}, 1e-6));
  EXPECT_THAT(now.points("b/flag").front(), IsNear({70, 120}, 1e-6));
}

TEST_F(Parts, OnlyTakesGroupsAndWildcards) {
  const Pose now = pose(squid("a") + "," + squid("b", "copies: 2"));
  const auto ids = [&](const std::string& only) {
    std::vector<std::string> all;
    const auto objects = sim::inspect_objects(now, {only});
    for (const auto& [id, object] : objects.items()) all.push_back(id);
    return all;
  };
  EXPECT_THAT(ids("a"), ElementsAre("a", "a/head", "a/arm", "a/flag", "a/badge", "a/lake-1"));
  EXPECT_THAT(ids("*/arm"), ElementsAre("a/arm", "b/0/arm", "b/1/arm"));
  EXPECT_THAT(ids("b/1/*a*d"), ElementsAre("b/1/head"));
  EXPECT_THAT(refusal_of([&] { ids("c*"); }), HasSubstr("no object has the id"));
}

TEST_F(Parts, BringTheirActions) {
  files_["pad.yaml"] =
      "size: [9, 9]\nactions: {fire: KeyF, jump: KeyJ}\n"
      "objects: [{kind: shape, radius: 4, button: fire}]";
  const Scene scene = load("{kind: group, file: pad.yaml}");
  EXPECT_THAT(sim::actions_of(scene).find("fire")->keys, ElementsAre("keyf"));
  EXPECT_THAT(sim::actions_of(scene).find("jump")->keys, testing::Not(ElementsAre("keyj")));
}

TEST_F(Parts, AnErrorNamesItsLineAndEachUse) {
  files_["parts/pair.yaml"] = "size: [9, 9]\nobjects:\n  - {kind: group, file: bad.yaml}";
  for (const char* fault :
       {"{kind: sky, gradiant: red}", "{kind: skye}", "{kind: sprite, texture: no.png}",
        "{kind: tentacle, from: nobody}", "{kind: trigger, action: jump}", "{kind: sky, id: [}"}) {
    files_["parts/bad.yaml"] = fmt::format("size: [9, 9]\n\nobjects: [{}]", fault);
    EXPECT_THAT(refused("{kind: group, file: parts/pair.yaml}"),
                AllOf(StartsWith("parts/bad.yaml:3:"),
                      HasSubstr("(used at parts/pair.yaml:3:25) (used at cave.yaml:1:31)")));
  }
  EXPECT_THAT(refused("{kind: group, file: none.yaml}"),
              AllOf(StartsWith("cave.yaml:1:31"), HasSubstr("none.yaml: no such file")));
  EXPECT_THAT(refused(squid("a", "set: {haed.color: red}")), HasSubstr(R"(did you mean "head")"));
  EXPECT_THAT(refused(squid("a", "set: {head.colr: red}")),
              AllOf(StartsWith("cave.yaml:1:"), HasSubstr(R"(did you mean "color")")));
  EXPECT_THAT(refused(squid("a"), {"a/*.colr=red"}), HasSubstr(R"(has a key "colr")"));
}

TEST_F(Parts, ACycleIsRefusedWithItsChain) {
  files_["parts/a.yaml"] = "size: [9, 9]\nobjects: [{kind: group, file: b.yaml}]";
  files_["parts/b.yaml"] = "size: [9, 9]\nobjects: [{kind: group, file: ../parts/a.yaml}]";
  EXPECT_THAT(
      refused("{kind: group, file: parts/a.yaml}"),
      HasSubstr("cave.yaml uses parts/a.yaml uses parts/b.yaml uses parts/../parts/a.yaml"));
  EXPECT_THAT(refused("{kind: group, file: cave.yaml}"), HasSubstr("cannot hold itself"));
}

TEST_F(Parts, AnExpansionPastTheLimitsIsRefused) {
  for (int i = 0; i < 20; ++i) {
    files_[fmt::format("{}.yaml", i)] = fmt::format(
        "size: [9, 9]\nobjects: [&g {{kind: group, file: {}.yaml}}, *g, *g, *g]", i + 1);
  }
  EXPECT_THAT(refused("{kind: group, file: 0.yaml}"), HasSubstr("16 deep"));
  files_["10.yaml"] = "size: [9, 9]\nobjects: [{kind: sky}]";
  EXPECT_THAT(refused("{kind: group, file: 0.yaml}"),
              AllOf(HasSubstr("20,000 objects"), HasSubstr("used at 0.yaml")));
  EXPECT_THAT(refused("{kind: group, copies: 9000, objects: [{kind: text, text: " +
                      std::string(100'000, 'x') + "}]}"),
              HasSubstr("a million values"));
}

std::string dots(const std::string& keys, const std::string& dot = "radius: 1") {
  return fmt::format("{{kind: group, id: g, {}, objects: [{{kind: shape, id: dot, {}}}]}}", keys,
                     dot);
}

TEST_F(Parts, CopiesAreLaidOut) {
  const auto place = [&](const std::string& keys, int index) {
    return pose(dots(keys, "radius: 1, at: [1, 0]")).points(fmt::format("g/{}/dot", index))[0];
  };
  EXPECT_THAT(place("at: [5, 5], scale: 2, copies: {count: 3, step: [10, 1]}", 2),
              IsNear({47, 9}, 1e-9));
  EXPECT_THAT(place("copies: {count: 3, along: M 0 0 H 10 V 30}", 1), IsNear({11, 10}, 1e-9));
  EXPECT_THAT(place("copies: {count: 3, along: M 0 0 H 10 V 30, turn: true}", 2),
              IsNear({10, 31}, 1e-9));
  EXPECT_THAT(place("copies: {count: 4, along: M 0 0 H 10 V 10 H 0 Z}", 3), IsNear({1, 10}, 1e-9));
  EXPECT_THAT(place("copies: {count: 9, in: [100, 200, 4, 4]}", 8), IsNear({103, 202}, 3));
  EXPECT_THAT(load(dots("copies: 0")).object_ids(), ElementsAre("g"));
}

TEST_F(Parts, AnotherCopyLeavesTheRestAsTheyWere) {
  const std::string objects =
      dots("scale: {random: [0.5, 2]}, copies: {count: 8, in: [0, 0, 99, 99]}",
           "radius: {random: [2, 9]}, at: [{noise: [0, 9]}, 0]");
  const Pose few = pose_at(load(objects), 40);
  const Pose more =
      pose_at(load(objects, {"g.copies.count=9", "g/*/dot.opacity={random: [0, 1]}"}), 40);
  std::set<std::string> radii;
  std::set<std::string> scales;
  for (int i = 0; i < 8; ++i) {
    const std::string dot = fmt::format("g/{}/dot", i);
    EXPECT_EQ(few.points(dot), more.points(dot));
    EXPECT_EQ(shown(few, dot, "radius"), shown(more, dot, "radius"));
    radii.insert(shown(few, dot, "radius"));
    scales.insert(shown(few, fmt::format("g/{}", i), "scale"));
  }
  EXPECT_EQ(radii.size(), 8);
  EXPECT_EQ(scales.size(), 8);
}

TEST_F(Parts, AnyValueMayBeRandom) {
  const Pose now =
      pose(R"({kind: group, id: g, copies: 60, set: {t.mass: {random: [1, 2]}}, objects: [
      {kind: tentacle, id: t, from: {random: [[0, 0], [9, 9]]}, links: {random: [3, 5]},
       color: {random: [red, blue]}, ends: {random: [round, square]}, collide: {random: [yes, no]},
       width: [{random: [1, 2, 9]}, 0], glow: {random: [false, red]},
       sway: {sine: [0, {random: [10, 20]}], phase: {random: [0, 720]}}}]})");
  std::map<std::string, std::set<std::string>> seen;
  const auto objects = sim::inspect_objects(now, {"g/*/t"});
  for (const auto& object : objects) {
    for (const auto& [key, value] : object.items()) seen[key].insert(value.dump());
  }
  EXPECT_THAT(seen["links"], ElementsAre("3", "4", "5"));
  EXPECT_THAT(seen["width"], ElementsAre("[1,0]", "[2,0]", "[9,0]"));
  for (const char* key : {"ends", "collide", "glow"}) EXPECT_EQ(seen[key].size(), 2) << key;
  for (const char* key : {"from", "color", "sway", "mass"}) EXPECT_GT(seen[key].size(), 40) << key;
}

TEST_F(Parts, ARangeThatIsWrongIsRefusedWhateverIsDrawn) {
  EXPECT_THAT(refused("{kind: sky, opacity: {random: [0, 1.001]}}"),
              HasSubstr("1.001, past its limits"));
  EXPECT_THAT(refused("{kind: sky, opacity: {random: 1}}"), HasSubstr("two values"));
  EXPECT_THAT(refused("{kind: sky, gradient: {random: [red, blu]}}"), HasSubstr("blu"));
}

}  // namespace
}  // namespace tendril::test
