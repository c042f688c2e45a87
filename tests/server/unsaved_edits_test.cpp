#include <fmt/core.h>
#include <gmock/gmock.h>

#include "authoring/src/edit/handles.h"
#include "raster/src/geometry/vector_math.h"
#include "support/src/random.h"
#include "tests/server/session_fixture.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;
using namespace command;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kRiver = R"(size: [96, 64]
objects:
  - { kind: sky, id: s, gradient: [red, blue] }
  - kind: river
    id: r
    path: M 0 9 Q 40 0 96 9
    width: [4, 6, 8]
    glow: { color: red, pulse: 1 }
)";

class Edits : public SessionTest {
 protected:
  std::vector<std::string> overrides() { return session_->document().overrides(); }

  std::vector<std::string> stale() {
    std::vector<std::string> paths;
    for (const Change& change : session_->document().changes()) {
      if (!change.problem.empty()) paths.push_back(change.setting.path);
    }
    return paths;
  }

  std::vector<sim::Handle> handles(const std::string& id) {
    return sim::handles_of(timeline().shown(), {}, id);
  }

  static std::string scene_of(const std::vector<std::string>& shapes) {
    std::string text = "size: [96, 64]\nobjects:\n";
    for (const std::string& shape : shapes) text += "  - { kind: shape, " + shape + " }\n";
    return text;
  }

  // The id that an edit of `id` has once the objects have changed. Empty if it is set aside.
  std::string follow(const std::vector<std::string>& before, const std::string& id,
                     const std::vector<std::string>& after) {
    open(scene_of(before));
    steer(Set{id + ".angle", "7"});
    change_file(scene_of(after));
    EXPECT_FALSE(session_->error());
    return overrides().empty() ? "" : overrides()[0].substr(0, overrides()[0].find('.'));
  }
};

TEST_F(Edits, ABadOneIsTakenBackAndAGestureIsUndoneAsOne) {
  steer(Set{"ball.radius", "11", 1});
  steer(Set{"ball.radius", "12", 1});
  steer(Set{"ball.radius", "-5", 2});
  EXPECT_EQ(notice().kind, Notice::Kind::kRefused);
  EXPECT_FALSE(session_->error());
  EXPECT_THAT(overrides(), ElementsAre("ball.radius=12"));
  steer(Undo{});
  EXPECT_THAT(overrides(), IsEmpty());
  steer(Redo{});
  EXPECT_THAT(overrides(), ElementsAre("ball.radius=12"));
  for (const char* path : {"nobody.radius", "ball", "ball.at.2", "ball.radios", "ball.a=b"}) {
    steer(Set{path, "1"});
    EXPECT_EQ(notice().kind, Notice::Kind::kRefused) << path;
  }
}

TEST_F(Edits, OnePersonsBadOneCostsAnotherNothing) {
  session_->steer(2, Set{"ball.color", "blue"});
  steer(Set{"ball.radius", "-5"});
  EXPECT_THAT(overrides(), ElementsAre(R"(ball.color="blue")"));
}

TEST_F(Edits, EachPersonUndoesTheirOwnEvenWithinOnePath) {
  open(kRiver);
  for (const double y : {20, 30}) {
    steer(MoveHandle{"r.path", 0, {0, y}, 1}, 1);
    steer(MoveHandle{"r.path", 2, {96, y}, 1}, 2);
  }
  steer(Undo{}, 1);
  EXPECT_THAT(overrides(), ElementsAre(R"(r.path="M 0 9 Q 40 0 96 30")"));
  EXPECT_FALSE(session_->can_undo(1));
  EXPECT_FALSE(session_->can_redo(2));
  steer(Discard{}, 2);
  steer(Redo{}, 1);
  EXPECT_THAT(overrides(), ElementsAre(R"(r.path="M 0 30 Q 40 0 96 9")"));
  steer(Undo{}, 2);
  EXPECT_THAT(overrides(), ElementsAre(R"(r.path="M 0 30 Q 40 0 96 30")"));
}

TEST_F(Edits, OnlyThoseOfSomeoneWhoCannotComeBackAreOthersToUndo) {
  session_->join(3, "");
  steer(Set{"ball.radius", "12"}, 3);
  steer(Set{"ball.angle", "5"}, 2);
  EXPECT_FALSE(session_->can_undo(1));
  session_->leave(2);
  session_->leave(3);
  steer(Undo{}, 1);
  EXPECT_THAT(overrides(), ElementsAre("ball.angle=5"));
  EXPECT_FALSE(session_->can_undo(1));
}

TEST_F(Edits, AreOfTheSmallestValueThatChanged) {
  open(kRiver);
  steer(Set{"r.width", "[4, 6, 9]"});
  steer(Set{"s.gradient", R"(["#ff0000", lime])"});
  steer(MoveHandle{"r.path", 1, {41, 50}});
  steer(Set{"scene.physics.gravity[0]", "5"});
  const std::string theirs = replaced(replaced(kRiver, "[4,", "[5,"), "M 0 9", "M 1 2");
  change_file(theirs);
  steer(Save{.despite_changes = true});
  EXPECT_EQ(file_text(),
            replaced(replaced(replaced(theirs, "8]", "9]"), "blue", "lime"), "40 0", "41 50") +
                "physics: { gravity: [5, 900] }\n");
}

TEST_F(Edits, AValueThatIsSetBackIsNoEditAndDoesNotHideTheFiles) {
  open(kRiver);
  steer(Set{"r.width.0", "1"});
  steer(Set{"r.width.0", "4"});
  steer(MoveHandle{"r.path", 1, {41, 50}});
  steer(MoveHandle{"r.path", 1, {40, 0}});
  steer(Set{"r.glow", "true"});
  EXPECT_THAT(overrides(), IsEmpty());
  change_file(replaced(replaced(kRiver, "[4,", "[5,"), "40 0", "7 7"));
  EXPECT_THAT(session_->document().changes(), IsEmpty());
}

TEST_F(Edits, ThoseThatNoLongerApplyAreSetAsideUntilTheyDo) {
  open(kRiver);
  steer(Set{"r.width.2", "9"});
  steer(Set{"r.glow.pulse", "2"});
  steer(MoveHandle{"r.path", 1, {41, 50}});
  steer(Set{"r.opacity", "0.5"});
  change_file(replaced(replaced(replaced(kRiver, "6, 8", "8"), "{ color: red, pulse: 1 }", "false"),
                       "M 0 9", "M 0 0 L 0 9"));
  EXPECT_THAT(stale(), ElementsAre("r.width.2", "r.glow.pulse", "r.path.1"));
  EXPECT_THAT(overrides(), ElementsAre("r.opacity=0.5"));
  steer(Discard{"r.glow.pulse", /*only_stale=*/true});
  steer(Save{.despite_changes = true});
  EXPECT_THAT(notice().text, HasSubstr("but for the edits"));
  EXPECT_THAT(stale(), ElementsAre("r.width.2", "r.path.1"));
  change_file(kRiver);
  EXPECT_THAT(overrides(), ElementsAre("r.width.2=9", R"(r.path="M 0 9 Q 41 50 96 9")"));
}

TEST_F(Edits, OneThatTheNewFileCannotTakeIsSetAsideAlone) {
  const std::string tag = "  - { kind: shape, id: tag, radius: 2 }\n";
  open(kBallScene + tag);
  steer(Set{"tag.radius", "3"});
  steer(Set{"tag.follow", "ball"});
  steer(Set{"tag.angle", "3"});
  change_file(replaced(kBallScene, "id: ball", "id: orb") + tag);
  EXPECT_FALSE(session_->error());
  EXPECT_THAT(stale(), ElementsAre("tag.follow"));
  steer(Set{"tag.angle", "4"});
  EXPECT_THAT(overrides(), ElementsAre("tag.radius=3", "tag.angle=4"));
  steer(Set{"tag.follow", "orb"});
  EXPECT_THAT(stale(), IsEmpty());
}

TEST_F(Edits, StayWithAnObjectThatHasNoId) {
  const std::string a = "radius: 1, at: [1, 1], color: red";
  const std::string b = "radius: 2, at: [2, 2], color: red";
  const std::string c = "radius: 3, at: [3, 3], color: red";
  const std::string named = "id: n, radius: 9";
  EXPECT_EQ(follow({a, b}, "shape-2", {c, a, b}), "shape-3");
  EXPECT_EQ(follow({a, b}, "shape-2", {b}), "shape-1");
  EXPECT_EQ(follow({a, b, c}, "shape-1", {c, b, a}), "shape-3");
  EXPECT_EQ(follow({a, named, a}, "shape-3", {a, a, named, a}), "shape-4");
  EXPECT_EQ(follow({a, b}, "shape-2", {c, a, replaced(b, "red", "blue")}), "shape-3");
  EXPECT_EQ(follow({"radius: 1"}, "shape-1", {"radius: 2"}), "shape-1");
  EXPECT_EQ(follow({a, b}, "shape-2", {a, "id: now, " + b}), "now");
  EXPECT_EQ(follow({a, b, c}, "shape-2", {a, c}), "");
  change_file(scene_of({b, a, c}));
  EXPECT_THAT(overrides(), ElementsAre("shape-1.angle=7"));
}

TEST_F(Edits, OutlastTheServerWithTheirHistoryAndTheFilesVersion) {
  open(scene_of({"radius: 1", "radius: 2"}));
  steer(Set{"shape-2.angle", "7"});
  steer(Set{"shape-2.angle", "8"});
  steer(Set{"shape-2.depth", "2"}, 2);
  steer(Undo{}, 2);
  restart_server();
  EXPECT_FALSE(session_->document().has_conflict());
  steer(Undo{}, 1);
  steer(Redo{}, 2);
  EXPECT_THAT(overrides(), ElementsAre("shape-2.angle=7", "shape-2.depth=2"));
  for (const auto& entry : fs::recursive_directory_iterator(dir_ / "state")) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }

  for (const std::string& text :
       {std::string("objects: ["), scene_of({"radius: 3", "radius: 1", "radius: 2"})}) {
    session_.reset();
    write_file_atomically(file_, text);
    restart_server();
  }
  EXPECT_THAT(overrides(), ElementsAre("shape-3.angle=7", "shape-3.depth=2"));
  steer(Save{});
  EXPECT_EQ(notice().kind, Notice::Kind::kConflict);
  steer(Save{.despite_changes = true});
  restart_server();
  EXPECT_THAT(session_->document().changes(), IsEmpty());
}

TEST_F(Edits, TwoServersOfOneSceneKeepTheirOwn) {
  steer(Set{"ball.radius", "12"});
  for (const bool is_first_run : {true, false}) {
    Session second("ball.yaml", *library_, options());
    second.join(1, "");
    if (is_first_run) second.steer(1, Set{"ball.angle", "5"});
    second.advance(now_);
    EXPECT_THAT(second.document().overrides(), ElementsAre("ball.angle=5"));
  }
  restart_server();
  EXPECT_THAT(overrides(), ElementsAre("ball.radius=12"));
}

TEST_F(Edits, ThatCannotBeKeptStillWorkAndSaySo) {
  session_.reset();
  fs::remove_all(dir_ / "state");
  dir_.write("state", "a file in the way");
  restart_server();
  steer(Set{"ball.radius", "12"});
  EXPECT_THAT(overrides(), ElementsAre("ball.radius=12"));
  EXPECT_THAT(session_->document().why_unkept(), HasSubstr("folder"));
}

TEST_F(Edits, TheOldestStayWhenTheyCanNoLongerBeUndone) {
  steer(Set{"ball.angle", "5"});
  for (int i = 0; i < 510; ++i) session_->steer(1, Set{"ball.opacity", fmt::format("0.{}1", i)});
  settle();
  EXPECT_EQ(session_->document().history().gestures.size(), 500U);
  EXPECT_THAT(overrides(), ElementsAre("ball.angle=5", "ball.opacity=0.5091"));
}

TEST_F(Edits, SaveWritesOnlyThem) {
  open(kBallScene, {"ball.radius=20", "ball.color=blue"});
  steer(Set{"ball.radius", "12"});
  steer(MoveHandle{"ball.at", 0, {40, 30}});
  steer(Save{});
  EXPECT_EQ(file_text(), replaced(kBallScene, "[30, 30], radius: 10", "[40, 30], radius: 12"));
  EXPECT_THAT(overrides(), ElementsAre("ball.color=blue"));
}

TEST_F(Edits, SaveRefusesAFileThatHasChangedMeanwhile) {
  steer(Set{"ball.radius", "12"});
  const std::string theirs = replaced(kBallScene, "the hero", "theirs");
  write_file_atomically(file_, theirs);
  steer(Save{});
  EXPECT_EQ(notice().kind, Notice::Kind::kConflict);
  change_file(theirs + "half a line");
  steer(Save{.despite_changes = true});
  EXPECT_THAT(notice().text, HasSubstr("mistake"));
  change_file(theirs);
  steer(Save{.despite_changes = true});
  EXPECT_EQ(file_text(), replaced(theirs, "radius: 10", "radius: 12"));
}

TEST_F(Edits, SaveDoesNotChangeOtherObjectsThroughAnAnchor) {
  const std::string twins = replaced(kBallScene, "radius: 10", "radius: &r 10") +
                            "  - { kind: body, at: [70, 30], radius: *r }\n";
  open(twins);
  steer(Set{"ball.radius", "12"});
  steer(Save{});
  EXPECT_EQ(file_text(), replaced(replaced(twins, "&r 10", "&r 12"), "*r", "10"));
}

TEST_F(Edits, WhateverTwoPeopleDoTheSavedFileGivesTheSceneOnShow) {
  Random random(5);
  const auto below = [&](int count) { return static_cast<int>(random.bits() % count); };
  for (int round = 0; round < 12; ++round) {
    open(round % 2 == 0 ? kRiver : replaced(kRiver, "{ color: red, pulse: 1 }", "blue"));
    ASSERT_FALSE(session_->error());
    for (int move = 0; move < 16; ++move) {
      const std::string number = std::to_string(1 + below(9));
      const std::vector<Steer> moves{Set{"r.width.1", number},
                                     Set{"r.width", below(2) == 0 ? number : "[1, 2, 3]"},
                                     Set{"r.glow", below(2) == 0 ? "true" : "false"},
                                     Set{"r.glow.pulse", number},
                                     Set{"r.banks", below(2) == 0 ? "true" : "false"},
                                     MoveHandle{"r.path", below(3), {1.0 * below(90), 20}},
                                     Undo{},
                                     Redo{},
                                     Discard{"r.glow"}};
      steer(moves[below(9)], 1 + below(2));
      if (move == 8) restart_server();
    }
    const Scene shown = timeline().scene();
    steer(Save{});
    const Scene saved = Scene::load(file_);
    EXPECT_THAT(sim::settings_to_match(saved, shown), IsEmpty()) << file_text();
    EXPECT_THAT(sim::settings_to_match(shown, saved), IsEmpty()) << file_text();
  }
}

TEST_F(Edits, ATentaclesHandlesAreItsAnchors) {
  open("size: [96, 64]\nobjects: [{ kind: tentacle, id: t, from: [9, 9], to: [60, 9] }]");
  EXPECT_EQ(handles("t").size(), 2U);
  steer(MoveHandle{"t.to", 0, {70, 20}});
  EXPECT_EQ(timeline().shown().points("t").back(), (Point{70, 20}));
}

TEST_F(Edits, HandlesAreWhereTheObjectIsDrawnAndMovingOneThereChangesNothing) {
  const std::string path = "path: M 10 0 L 10 10 L 0 10 Z";
  const std::vector<std::pair<std::string, Point>> cases{
      {"kind: shape, at: [20, 5], angle: 90, scale: [2, 3], " + path, {20, 25}},
      {"kind: shape, follow: ball, turn: true, at: [5, 0], " + path, {30, 45}},
      {"kind: shape, ui: bottom_right, at: [-20, -20], " + path, {96, 44}},
      {"kind: shape, depth: 0, " + path, {20, 0}},
      {"kind: body, static: true, at: [70, 5], angle: 180, " + path, {60, 5}},
      {"kind: mover, route: M 70 20 H 90, " + path, {80, 20}}};
  for (const auto& [object, first_point] : cases) {
    open(replaced(kBallScene, "radius", "angle: 90, radius") + "  - { id: it, " + object +
         " }\ncamera: { at: [58, 32] }");
    for (const sim::Handle& handle : handles("it")) {
      if (handle.path == "it.path" && handle.index == 0) {
        EXPECT_NEAR(length(handle.at - first_point), 0, 1e-3) << object;
      }
      steer(MoveHandle{handle.path, handle.index, handle.at});
    }
    EXPECT_GE(handles("it").size(), 4U) << object;
    EXPECT_THAT(overrides(), IsEmpty()) << object;
  }
}

TEST_F(Edits, ACameraThatFollowsDoesNotCarryAHandleOff) {
  open("size: [96, 64]\ncamera: it\nobjects: [{ kind: shape, id: it, radius: 3, depth: 0.5 }]");
  const Point grabbed = handles("it").at(0).at;
  for (const double by : {4, 8}) steer(MoveHandle{"it.at", 0, grabbed + Point{by, 0}, 1});
  EXPECT_THAT(overrides(), ElementsAre("it.at=[8,0]"));
}

}  // namespace
}  // namespace tendril::server
