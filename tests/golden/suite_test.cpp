#include <fmt/core.h>

#include "golden/src/blame/blame.h"
#include "golden/src/compare/difference.h"
#include "golden/src/update.h"
#include "support/src/system/inputs.h"
#include "tests/golden/project.h"
#include "tests/helpers/refusal.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;
using test::refusal_of;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using Mutation = Project;
using Blame = Project;
using Goldens = Project;

TEST_F(Mutation, NoneLeavesTheTestsPassing) { EXPECT_EQ(run().tally(), "2 passed"); }

TEST_F(Mutation, OneLevelOfOneColour) {
  change("#406080", "#406180");
  EXPECT_THAT(blame(), ElementsAre("wall: same motion, different look"));
}

TEST_F(Mutation, ATenthOfAPixelOfWidth) {
  change("width: 5", "width: 5.1");
  EXPECT_THAT(blame(), ElementsAre("brook: same motion, different look"));
}

TEST_F(Mutation, AThousandthOfGravity) {
  change("900", "900.9");
  EXPECT_EQ(run().tally(), "1 failed, 1 passed");
  EXPECT_THAT(blame(), ElementsAre("ball: physics first differs at tick 1"));
}

TEST_F(Mutation, OneTexel) {
  Image tile = load_image(dir_ / "tile.png");
  tile.at(2, 1).g += 1;
  save_image(tile, dir_ / "tile.png");
  EXPECT_THAT(blame(), ElementsAre("hills: same motion, different look"));
}

TEST_F(Blame, NamesTheTickAtWhichInputChangesTheMotion) {
  change("name: fall,", "name: fall, input: [{tick: 6, pointer: down, at: [20, 9]}],");
  EXPECT_THAT(blame(), ElementsAre("ball: physics first differs at tick 7"));
}

TEST_F(Blame, TellsAStaticBodysPlaceAndShapeFromItsLook) {
  for (const char* keys : {"at: [51, 20], radius: 3", "at: [50, 20], radius: 4",
                           "at: [50, {sine: [20, 24]}], radius: 3"}) {
    dir_.write("cave.yaml", replaced(kCave, "at: [50, 20], radius: 3", keys));
    EXPECT_THAT(blame(), ElementsAre("post: physics first differs at tick 0")) << keys;
  }
  dir_.write("cave.yaml", replaced(kCave, "gold", "red"));
  EXPECT_THAT(blame(), ElementsAre("post: same motion, different look"));
}

TEST_F(Blame, NamesALightOrParticlesAndNotWhatTheyFallOn) {
  const std::string scene = R"(size: [40, 30]
lighting: "#404040"
bloom: true
objects:
  - {kind: shape, id: wall, rect: [0, 0, 40, 30]}
  - {kind: light, id: torch, at: [9, 9], radius: 30}
  - {kind: particles, id: embers, from: [20, 25], size: 3, color: red}
tests: [{name: fall, snapshots: [10]}]
)";
  dir_.write("cave.yaml", scene);
  run({.accept = Accept::kAll});
  for (const auto& [id, from, to] : {std::tuple("torch", "radius: 30", "radius: 35"),
                                     {"embers", "size: 3", "size: 4"},
                                     {"scene", "bloom: true", "bloom: 1"},
                                     {"scene", "#404040", "#505050"}}) {
    dir_.write("cave.yaml", replaced(scene, from, to));
    EXPECT_THAT(blame(), ElementsAre(std::string(id) + ": same motion, different look"));
  }
}

TEST_F(Blame, NamesObjectsThatComeAndGo) {
  change("id: wall, path: M 0 0 H 8", "id: door, path: M 0 0 H 7");
  EXPECT_THAT(blame(), ElementsAre("door: newly drawn", "wall: no longer drawn"));
}

constexpr std::string_view kVines = R"(size: [64, 48]
tests: [{ name: fall, snapshots: [30] }]
define: [&vine { kind: tentacle, length: 40, width: 3, sway: 40 }]
objects:
  - { <<: *vine, from: [8, 0] }
  # here
  - { <<: *vine, from: [24, 0] }
  - { <<: *vine, from: [40, 0] }
  - { kind: group, at: [56, 0], objects: [{ <<: *vine, from: [0, 0] }] }
  - { kind: shape, radius: 2, at: [{ noise: [0, 30] }, 44] }
)";

class Renumbering : public Project {
 protected:
  Renumbering() {
    dir_.write("cave.yaml", kVines);
    run({.accept = Accept::kAll});
  }
};

TEST_F(Renumbering, BlamesTheObjectThatWasInserted) {
  change("# here", "- { <<: *vine, from: [16, 0] }");
  EXPECT_THAT(blame(), ElementsAre("tentacle-2: newly drawn", HasSubstr("renumbered 2 objects")));
  dir_.write("cave.yaml", replaced(kVines, "# here", "- { kind: shape, radius: 9 }"));
  EXPECT_THAT(blame(), ElementsAre("shape-1: newly drawn", HasSubstr("renumbered an object")));
  dir_.write("cave.yaml",
             replaced(kVines, "# here", "- { kind: group, objects: [{ kind: sky }] }"));
  EXPECT_THAT(blame(), ElementsAre("group-1/sky-1: newly drawn", HasSubstr("an object")));
}

TEST_F(Renumbering, BlamesTheObjectThatWasRemoved) {
  change("- { <<: *vine, from: [8, 0] }", "");
  EXPECT_THAT(blame(),
              ElementsAre("the former tentacle-1: no longer drawn", HasSubstr("2 objects")));
}

TEST_F(Renumbering, HidesNoOtherChange) {
  change("[40, 0]", "[41, 0]");
  EXPECT_THAT(blame(), ElementsAre("tentacle-3: physics first differs at tick 0"));
  change("# here", "- { <<: *vine, from: [16, 0] }");
  EXPECT_THAT(blame(), ElementsAre("tentacle-4: physics first differs at tick 0",
                                   "tentacle-2: newly drawn", HasSubstr("an object")));
}

TEST_F(Renumbering, WorksWithARecordOfTheFirstRelease) {
  std::string record = read("golden/cave/fall.record");
  const std::size_t first = record.find("unnamed");
  dir_.write("golden/cave/fall.record", record.erase(first, record.find("motion") - first));
  change("# here", "- { <<: *vine, from: [16, 0] }");
  EXPECT_THAT(blame(), ElementsAre("tentacle-2: newly drawn", HasSubstr("renumbered 2 objects")));
}

TEST_F(Blame, FallsOnTheRendererWhenTheDrawingIsTheSame) {
  // Leaves the image and the record as another renderer would have written them.
  Image golden = load_image(dir_ / "golden/cave/fall-0.png");
  Record record = parse_record(read("golden/cave/fall.record"), "");
  golden.at(3, 3).r += 1;
  save_image(golden, dir_ / "golden/cave/fall-0.png");
  EXPECT_THAT(blame(), ElementsAre(HasSubstr("not the one in its record")));
  record.runs[0].snapshots[0].pixel_hash = pixel_hash(golden);
  record.runs[0].snapshots[0].origin_hash.reset();
  record.runs[0].revisions.renderer -= 1;
  dir_.write("golden/cave/fall.record", record_text(record));
  EXPECT_THAT(blame(), ElementsAre("same drawing, different pixels: the renderer changed",
                                   HasSubstr("renderer revision")));
}

TEST_F(Blame, SaysWhenPhysicsIsNotPortable) {
  RecordedRun then = parse_record(read("golden/cave/fall.record"), "").runs.at(0);
  RecordedRun now = then;
  then.revisions.portable_physics = false;
  now.motion.marks.at("ball").replace(24, 2, "!!");
  now.snapshots[15].drawings.clear();
  EXPECT_THAT(golden::blame(then, now, 15),
              AllOf(Contains("ball: physics first differs at tick 12"),
                    Contains(HasSubstr("not portable"))));
  EXPECT_THAT(golden::blame(then, now, 0), Not(Contains(HasSubstr("physics"))));
}

TEST(Record, TheFirstFormatStillOpens) {
  const std::string text = read_file(test::source_dir() / "tests/golden/format-1.record", 1 << 20);
  const Record record = parse_record(text, "");
  const RecordedRun& run = record.runs.at(0);
  EXPECT_EQ(run.revisions, (Revisions{.renderer = 1, .physics = 1}));
  EXPECT_EQ(run.snapshots.at(15).area, (PixelRect{0, 0, 64, 48}));
  EXPECT_EQ(run.motion.marks.at("ball").size(), 16 * MotionRecord::kMarkLength);
  EXPECT_EQ(parse_record(record_text(record), ""), record);
}

TEST_F(Goldens, ARecordIsOnlyAnAidButANewerOneIsRefused) {
  dir_.write("golden/cave/fall.record", "<<<<<<< HEAD\n");
  EXPECT_EQ(run().tally(), "2 passed");
  dir_.write("golden/cave/fall.record", "tendril_golden 2\n");
  EXPECT_THAT(run({.accept = Accept::kAll}).results[0].message, HasSubstr("format 2, newer"));
  EXPECT_EQ(read("golden/cave/fall.record"), "tendril_golden 2\n");
}

TEST_F(Goldens, AMissingOneFailsAndADamagedOneIsAnError) {
  fs::remove(dir_ / "golden/cave/fall-0.png");
  dir_.write("golden/cave/fall-15.png", read("golden/cave/fall-15.png").substr(0, 90));
  const Report report = run();
  EXPECT_EQ(report.tally(), "1 error, 1 missing");
  EXPECT_THAT(report.results[0].message, HasSubstr("fall-15.png: error: the PNG is damaged"));
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "2 updated");
  EXPECT_EQ(run().tally(), "2 passed");
}

TEST_F(Goldens, ASizeMismatchNamesBothSizes) {
  change("[64, 48]", "[60, 48]");
  EXPECT_THAT(run().results[0].message, HasSubstr("expected 64x48, got 60x48"));
}

TEST_F(Goldens, OrphansFailAndOnlyAFullUpdateRemovesThem) {
  change("[0, 15]", "[0]");
  fs::copy(dir_ / "golden/cave", dir_ / "golden/gone");
  EXPECT_EQ(run().tally(), "4 orphans, 1 passed");
  run({.filter = "fall", .accept = Accept::kAll});
  run({.shard = {1, 2}, .accept = Accept::kAll});
  EXPECT_TRUE(exists("golden/cave/fall-15.png"));
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "4 removed, 1 passed");
  EXPECT_FALSE(exists("golden/gone") || exists("golden/cave/fall-15.png"));
  EXPECT_THAT(read("golden/cave/fall.record"), Not(HasSubstr("snapshot 15")));
}

TEST_F(Goldens, UpdateRemovesOnlyWhatARecordShowsToBeItsOwn) {
  change("[0, 15]", "[0]");
  const auto theirs = {"golden/art/sketch-1.png", "golden/art/notes.record",
                       "golden/cave/reference.png", "golden/cave/fall-7.png",
                       "golden/cave/fall-15.png"};
  for (const char* name : theirs) dir_.write(name, read("tile.png"));
  dir_.write("golden/theirs/logo.png", "");
  for (const Accept accept : {Accept::kNothing, Accept::kAll}) {
    EXPECT_EQ(run({.accept = accept}).tally(), "2 orphans, 3 kept, 1 passed");
  }
  for (const char* name : theirs) EXPECT_TRUE(exists(name)) << name;
}

TEST_F(Goldens, AnOrphanThatASceneReadsStays) {
  change("[0, 15]", "[0]");
  change("tile: tile.png", "tile: golden/cave/fall-15.png");
  const InputGuard guard;
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "1 updated");
  EXPECT_TRUE(exists("golden/cave/fall-15.png"));
}

TEST_F(Goldens, ABrokenSceneIsAnErrorAndKeepsThem) {
  for (const char* text : {"size: [64, 48]\nobjects: [{kind: bdy}]", ""}) {
    dir_.write("cave.yaml", text);
    EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "1 error");
    EXPECT_TRUE(exists("golden/cave/fall-0.png"));
  }
}

TEST_F(Goldens, UpdateRewritesOnlyWhatChanged) {
  const auto long_ago = fs::last_write_time(dir_ / "cave.yaml") - std::chrono::hours(1);
  fs::last_write_time(dir_ / "golden/cave/fall-0.png", long_ago);
  change("900", "800");
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "1 updated, 1 passed");
  EXPECT_EQ(fs::last_write_time(dir_ / "golden/cave/fall-0.png"), long_ago);
}

TEST_F(Goldens, ATestMayHaveATolerance) {
  change("#406080", "#406280");
  change("name: fall,", "name: fall, tolerance: {levels: 1, pixels: 100},");
  EXPECT_EQ(run().tally(), "2 failed");
  change("pixels: 100", "pixels: 384");
  EXPECT_EQ(run().tally(), "2 passed");
  change("levels: 1, pixels: 384", "levels: 2");
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "2 passed");
  change("levels: 2", "levels: 0");
  EXPECT_THAT(blame(), ElementsAre("wall: same motion, different look"));
}

TEST_F(Goldens, AMaskIsInTheScenesPixelsAlsoUnderACrop) {
  change("name: fall,", "name: fall, crop: [4, 10, 20, 20], mask: [[4, 10, 4, 20]],");
  run({.accept = Accept::kAll});
  EXPECT_EQ(load_image(dir_ / "golden/cave/fall-0.png").size(), (PixelSize{20, 20}));
  change("#406080", "red");
  EXPECT_EQ(run().tally(), "2 passed");
  change("[[4, 10, 4, 20]]", "[[4, 10, 3, 20]]");
  EXPECT_THAT(run().results[0].message, HasSubstr("20 pixels differ"));
}

TEST_F(Goldens, AssertionsCheckState) {
  const auto outcome = [&](const std::string& expectation) {
    dir_.write("cave.yaml",
               replaced(kCave, "name: fall,", "name: fall, expect: [{" + expectation + "}],"));
    return run().results[0].message;
  };
  EXPECT_EQ(outcome("tick: 0, path: ball.at, near: [23, 8], within: 5.01"), "");
  EXPECT_THAT(outcome("tick: 0, path: ball.at, near: [23, 8], within: 4.9"),
              AllOf(HasSubstr("cave.yaml:11:"), HasSubstr("5 away")));
  EXPECT_EQ(outcome("tick: 30, path: ball.velocity.-1, near: 450, within: 30"), "");
  EXPECT_EQ(outcome("tick: 3, path: ball.at, count: 2"), "");
  EXPECT_THAT(outcome("tick: 3, path: ball.at, count: 3"), HasSubstr("a count of 3, got 2"));
  EXPECT_EQ(outcome("tick: 0, path: post.velocity, equals: [0, 0]"), "");
  EXPECT_THAT(outcome("tick: 9, path: ball.velocity, equals: [0, 0]"), HasSubstr("expected [0,0]"));
  EXPECT_THAT(outcome("tick: 0, path: ball.velocty, equals: 0"), HasSubstr("did you mean"));
  EXPECT_THAT(outcome("tick: 0, path: ball.at.2, equals: 0"), HasSubstr(R"(no "2")"));
}

TEST_F(Goldens, ADrawListIsATestAndOtherFilesAreNot) {
  const std::string list =
      R"({"tendril_draw": 1, "width": 4, "height": 4, "commands": [["fillRect", 0, 0, 2, 2]]})";
  for (const char* name : {"art/box.draw.json", ".hidden/box.draw.json"}) dir_.write(name, list);
  dir_.write("compose.yaml", "services: {}");
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "1 updated, 2 passed");
  EXPECT_TRUE(exists("art/golden/box/default-0.png"));
  dir_.write("art/box.draw.json", replaced(list, "2, 2", "2, 3"));
  EXPECT_THAT(blame(), ElementsAre(HasSubstr("the drawing changed")));
  dir_.write("cave.draw.json", list);
  EXPECT_THAT(refusal_of([&] { run(); }), HasSubstr("would share the folder"));
}

TEST_F(Goldens, FindingNoTestIsAnError) {
  EXPECT_THAT(refusal_of([&] { run({.filter = "no such test"}); }), HasSubstr("no test matches"));
  EXPECT_THAT(refusal_of([&] { run({.paths = {dir_ / "golden"}}); }), HasSubstr("found no tests"));
}

TEST_F(Goldens, ShardsAreEvenAndCoverEveryTestOnce) {
  for (int i = 0; i < 10; ++i)
    dir_.write(fmt::format("many/{}.yaml", i), "{size: [4, 4], objects: []}");
  std::multiset<std::string> names;
  for (const int index : {1, 2, 3}) {
    const Report report = run({.paths = {dir_ / "many"}, .shard = {index, 3}, .render = {index}});
    EXPECT_EQ(report.results.size(), index == 1 ? 4 : 3);
    for (const Result& result : report.results) names.insert(result.name);
  }
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), 10);
  EXPECT_TRUE(run({.paths = {dir_ / "cave.yaml"}, .shard = {2, 2}}).passed());
}

TEST_F(Goldens, OneTestCanBeUpdatedByName) {
  change("tests:\n", "tests:\n  - {name: new, snapshots: [2]}\n  - {name: newer}\n");
  update_goldens(dir_ / "cave.yaml", "new", {});
  EXPECT_EQ(run().tally(), "1 missing, 3 passed");
  EXPECT_THROW(update_goldens(dir_ / "cave.yaml", "ne", {}), InputError);
}

}  // namespace
}  // namespace tendril::golden
