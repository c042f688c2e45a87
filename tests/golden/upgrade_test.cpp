// What records prove, and how they follow pictures that are accepted one at a time.

#include "golden/src/approve.h"
#include "golden/src/blame/record.h"
#include "golden/src/compare/difference.h"
#include "support/src/hash.h"
#include "tests/golden/project.h"

namespace tendril::golden {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kOnlyTendril =
    "Tendril changed, and the scene, its files and its input did not";

// Each `written_by` leaves the golden images and the record as that Tendril would have.
class Upgrade : public Project {
 protected:
  template <typename Edit>
  void edit_record(const Edit& edit) const {
    Record record = stored_record();
    std::ranges::for_each(record.runs, edit);
    dir_.write("golden/cave/fall.record", record_text(record));
  }

  void written_by_an_older_renderer() const {
    edit_record([&](RecordedRun& run) {
      run.revisions.renderer -= 1;
      for (auto& [tick, snapshot] : run.snapshots) {
        const std::string name = "golden/cave/fall-" + std::to_string(tick) + ".png";
        Image golden = load_image(dir_ / name);
        golden.at(3, 3).r += 1;
        save_image(golden, dir_ / name);
        snapshot.pixel_hash = pixel_hash(golden);
        snapshot.file_hash = hash_bytes(read(name));
      }
    });
  }

  // Its gravity was weaker.
  void written_by_older_physics() const {
    const RecordedRun honest = stored_record().runs.at(0);
    run({.overrides = {"scene.physics.gravity=[0,800]"}, .accept = Accept::kAll});
    edit_record([&](RecordedRun& run) {
      run.revisions.physics -= 1;
      for (auto& [tick, snapshot] : run.snapshots)
        snapshot.origin_hash = honest.snapshots.at(tick).origin_hash;
    });
  }

  void written_by_the_first_release() const {
    edit_record([](RecordedRun& run) {
      for (auto& [tick, snapshot] : run.snapshots) snapshot.origin_hash.reset();
    });
  }

  std::string upgrade() const { return run({.accept = Accept::kUpgrades}, "report").tally(); }
  Record stored_record() const { return parse_record(read("golden/cave/fall.record"), ""); }

  std::vector<std::optional<std::uint64_t>> origins() const {
    EXPECT_TRUE(run({.accept = Accept::kAll}).passed());
    const Record record = stored_record();
    return {record.run_of(0)->snapshots.at(0).origin_hash,
            record.run_of(15)->snapshots.at(15).origin_hash};
  }
};

TEST_F(Upgrade, AcceptsWhatANewRendererChangedAndShowsIt) {
  const std::string record = read("golden/cave/fall.record");
  written_by_an_older_renderer();
  EXPECT_THAT(blame(), AllOf(Contains(kOnlyTendril), Contains(HasSubstr("renderer revision"))));
  EXPECT_EQ(upgrade(), "2 updated");
  EXPECT_THAT(read("report/index.html"),
              AllOf(HasSubstr(R"(alt="expected")"), HasSubstr(R"(alt="difference")")));
  EXPECT_EQ(read("golden/cave/fall.record"), record);
}

TEST_F(Upgrade, AcceptsWhatNewPhysicsChanged) {
  written_by_older_physics();
  EXPECT_THAT(blame(), ElementsAre(kOnlyTendril, "ball: physics first differs at tick 1",
                                   HasSubstr("physics revision")));
  EXPECT_EQ(upgrade(), "1 updated, 1 passed");
  EXPECT_EQ(run().tally(), "2 passed");
}

TEST_F(Upgrade, LeavesARegressionThatCameWithIt) {
  written_by_an_older_renderer();
  change("900", "800");
  EXPECT_EQ(upgrade(), "1 failed, 1 updated");
  // The picture that was left keeps the run that made it.
  EXPECT_THAT(blame(), ElementsAre("ball: physics first differs at tick 1",
                                   HasSubstr("renderer revision"), HasSubstr("changed too")));
  change("800", "900");
  EXPECT_EQ(upgrade(), "1 updated, 1 passed");
  EXPECT_EQ(stored_record().runs.size(), 1);
}

TEST_F(Upgrade, LeavesAChangedTextureOrSetting) {
  written_by_an_older_renderer();
  const std::string record = read("golden/cave/fall.record");
  EXPECT_EQ(run({.overrides = {"wall.color=red"}, .accept = Accept::kUpgrades}).tally(),
            "2 failed");
  save_image(Image({4, 4}, {90, 41, 120}), dir_ / "tile.png");
  EXPECT_EQ(upgrade(), "2 failed");
  EXPECT_THAT(blame(), Not(Contains(kOnlyTendril)));
  EXPECT_EQ(read("golden/cave/fall.record"), record);
}

TEST_F(Upgrade, LeavesWhatNoRecordDescribes) {
  written_by_an_older_renderer();
  save_image(Image({64, 48}, {1, 2, 3}), dir_ / "golden/cave/fall-0.png");
  change("[0, 15]", "[0, 5]");
  EXPECT_EQ(upgrade(), "1 failed, 1 missing, 1 orphan");
}

TEST_F(Upgrade, IsNoDowngradeAndTrustsOnlyPortablePhysics) {
  written_by_older_physics();
  edit_record([](RecordedRun& run) { run.revisions.physics += 2; });
  EXPECT_EQ(upgrade(), "1 failed, 1 passed");
  EXPECT_THAT(blame(), Contains(HasSubstr("upgrade Tendril")));
  edit_record([](RecordedRun& run) {
    run.revisions.physics -= 2;
    run.revisions.portable_physics = false;
  });
  EXPECT_EQ(upgrade(), "1 failed, 1 passed");
  EXPECT_THAT(blame(), Not(Contains(kOnlyTendril)));
}

TEST_F(Upgrade, ARecordOfTheFirstReleaseProvesOnlyTheSameDrawing) {
  written_by_older_physics();
  written_by_an_older_renderer();
  written_by_the_first_release();
  EXPECT_EQ(upgrade(), "1 failed, 1 updated");
  EXPECT_THAT(blame(), AllOf(Not(Contains(kOnlyTendril)), Contains(HasSubstr("too old to tell"))));
}

TEST_F(Upgrade, GivesAnOldRecordOfPassingPicturesItsOrigins) {
  const std::string record = read("golden/cave/fall.record");
  written_by_the_first_release();
  EXPECT_EQ(upgrade(), "2 passed");
  EXPECT_EQ(read("golden/cave/fall.record"), record);
}

TEST_F(Upgrade, AnOriginIgnoresWhatCannotMatter) {
  const auto first = origins();
  change("objects:\n", "# A comment.\r\ndefine: [&ink white]\r\nobjects:\r\n");
  change("color: white", "color:   *ink");
  change("teal", "'teal'");
  change("tests:\n", "tests:\n  - { name: other, input: [{ tick: 0, pointer: up }] }\n");
  change("name: fall,", "name: fall, expect: [{ tick: 0, path: ball.at, count: 2 }],");
  change("name: fall,", "name: fall, input: [{ tick: 15, pointer: up }],");
  EXPECT_EQ(origins(), first);
  change("tick: 15, pointer", "tick: 14, pointer");
  EXPECT_THAT(origins(), ElementsAre(first[0], Not(first[1])));
  change("name: fall,", "name: fall, window: [60, 48],");
  EXPECT_NE(origins()[0], first[0]);
}

// Records store it, so it holds in every release and wherever the project is.
TEST_F(Upgrade, AnOriginIsPinned) {
  dir_.write("shape.svg", "<svg>\r\n<path d='M 0 0 H 8 V 8 Z'/>\r\n</svg>");
  dir_.write("cave.yaml", R"(size: [64, 48]
objects: [{ kind: hydra, shape: shape.svg }]
tests:
  - name: fall
    snapshots: [0, 15]
    input:
      - { tick: 1, pointer: down, at: [2, 3.5] }
      - { tick: 2, key: down, code: KeyA }
      - { tick: 3, action: jump }
)");
  const auto pinned = ElementsAre(4920923907880243183U, 11846830363493049067U);
  EXPECT_THAT(origins(), pinned);
  dir_.write("shape.svg", "<svg>\n<path d='M 0 0 H 8 V 8 Z'/>\n</svg>");
  EXPECT_THAT(origins(), pinned);
}

TEST_F(Upgrade, ADrawListsImagesArePartOfItsOrigin) {
  dir_.write("list.draw.json", R"({"tendril_draw": 1, "width": 4, "height": 4,
    "images": {"tile": "tile.png"}, "commands": [["drawImage", "tile", 0, 0]]})");
  run({.accept = Accept::kAll});
  save_image(Image({4, 4}, {90, 41, 120}), dir_ / "tile.png");
  EXPECT_EQ(upgrade(), "3 failed");
}

using OneAtATime = Project;

TEST_F(OneAtATime, AFilterThatNamesASnapshotAcceptsOnlyThat) {
  change("[0, 15]", "[0, 1, 15]");
  run({.accept = Accept::kAll});
  change("#406080", "red");
  change("900", "800");
  EXPECT_EQ(run({.filter = "fall-1"}).tally(), "2 failed");
  EXPECT_EQ(run({.filter = "fall-1", .accept = Accept::kAll}).tally(), "1 updated");
  EXPECT_EQ(run().tally(), "2 failed, 1 passed");
  EXPECT_THAT(blame(), ElementsAre("ball: physics first differs at tick 1",
                                   "wall: same motion, different look"));
  EXPECT_EQ(run({.filter = "cave/fall-15.png", .accept = Accept::kAll}).tally(), "1 updated");
  EXPECT_EQ(run({.filter = "fall-0", .accept = Accept::kAll}).tally(), "1 updated");
  const std::string record = read("golden/cave/fall.record");
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "3 passed");
  EXPECT_EQ(read("golden/cave/fall.record"), record);
}

TEST_F(OneAtATime, ApprovingOneKeepsTrueBlameForAll) {
  change("#406080", "red");
  run({}, "report");
  approve(dir_ / "report", {"fall-15"});
  EXPECT_THAT(blame(), ElementsAre("wall: same motion, different look"));
  dir_.write("cave.yaml", kCave);
  EXPECT_EQ(run().results[0].golden, "fall-15.png");
  EXPECT_THAT(blame(), ElementsAre("wall: same motion, different look"));
}

}  // namespace
}  // namespace tendril::golden
