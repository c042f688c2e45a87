#include "golden/src/diff.h"

#include <tendril/golden/matchers.h>

#include <cmath>

#include "golden/src/approve.h"
#include "golden/src/report/markup.h"
#include "golden/src/report/merge.h"
#include "support/src/random.h"
#include "tests/golden/project.h"
#include "tests/helpers/refusal.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;
using test::refusal_of;
using testing::HasSubstr;
using testing::Not;

// Screenshots in want/ and got/.
class Diff : public testing::Test {
 protected:
  Diff() {
    for (const char* name : {"want/same.png", "got/same.png", "want/in/changed.png",
                             "want/lost.png", "got/more/new.png"}) {
      save_image(Image({3, 3}, {5, 5, 5}), dir_ / name);
    }
    save_image(Image({3, 3}, {5, 7, 5}), dir_ / "got/in/changed.png");
  }

  Report run(DiffOptions options = {}, const std::string& report_name = "") const {
    options.expected = dir_ / (options.expected.empty() ? "want" : options.expected);
    options.actual = dir_ / (options.actual.empty() ? "got" : options.actual);
    const Outputs outputs{report_name.empty() ? "" : dir_ / report_name};
    Report report = diff(options, outputs);
    outputs.write(report);
    return report;
  }

  test::ScratchDir dir_;
};

TEST_F(Diff, PairsTheImagesOfTwoFolders) {
  for (const char* name : {"want/bad.png", "got/bad.png"}) dir_.write(name, "not an image");
  EXPECT_EQ(run({.output = dir_ / "out"}).tally(),
            "1 error, 1 failed, 1 missing, 1 orphan, 1 passed");
  EXPECT_TRUE(fs::exists(dir_ / "out/in/changed.png"));
  EXPECT_THAT(refusal_of([&] { run({.actual = "got/same.png"}); }), HasSubstr("not a folder"));
}

TEST_F(Diff, UpdatesAndRemovesOnlyWhenToldTo) {
  EXPECT_EQ(run({.filter = "in/", .update = true}).tally(), "1 updated");
  EXPECT_EQ(run({.update = true}).tally(), "1 missing, 1 updated, 2 passed");
  EXPECT_EQ(run({.update = true, .remove_missing = true}).tally(), "1 removed, 3 passed");
  EXPECT_EQ(run().tally(), "3 passed");
  EXPECT_EQ(run({.expected = "first", .update = true}).tally(), "3 updated");
}

TEST_F(Diff, OneFolderMayHoldTheOther) {
  fs::rename(dir_ / "got", dir_ / "want/got");
  EXPECT_EQ(run({.actual = "want/got", .update = true, .remove_missing = true}).tally(),
            "2 updated, 1 removed, 1 passed");
}

TEST_F(Diff, UpdatesOnePictureButNoOtherKindOfFile) {
  const auto update = [&](const char* expected) {
    return run({.expected = expected, .actual = "got/in/changed.png", .update = true}).tally();
  };
  EXPECT_EQ(update("want/same.png"), "1 updated");
  EXPECT_EQ(update("want/same.png"), "1 passed");
  EXPECT_EQ(update("first.png"), "1 updated");
  dir_.write("notes.png", "mine");
  EXPECT_THAT(refusal_of([&] { update("notes.png"); }), HasSubstr("not a PNG"));
  EXPECT_THAT(refusal_of([&] { update("photo.jpg"); }), HasSubstr("both names"));
}

TEST_F(Diff, ShardsMergeAndTheirReportIsApproved) {
  EXPECT_EQ(run({.shard = {1, 2}}, "one").tally(), "1 failed, 1 orphan");
  EXPECT_EQ(run({.shard = {2, 2}}, "two").tally(), "1 missing, 1 passed");
  const Outputs all{dir_ / "all"};
  const Report merged = merge_reports({dir_ / "one", dir_ / "two"}, all);
  all.write(merged);
  EXPECT_THAT(junit_xml(merged),
              testing::ContainsRegex(R"(\.want\.in" name="in/changed.png" time="0\.[0-9]*[1-9])"));
  fs::rename(dir_ / "got", dir_ / "elsewhere");
  EXPECT_THAT(refusal_of([&] { approve(dir_ / "all", {"lost"}); }), HasSubstr("--remove-missing"));
  approve(dir_ / "all", {"changed"});
  EXPECT_EQ(run({.actual = "elsewhere"}).tally(), "1 missing, 1 orphan, 2 passed");
  approve(dir_ / "all", {});
  EXPECT_EQ(run({.actual = "elsewhere"}).tally(), "1 missing, 3 passed");
  approve(dir_ / "all", {}, /*remove_missing=*/true);
  EXPECT_EQ(run({.actual = "elsewhere"}).tally(), "3 passed");
}

TEST_F(Diff, AReportReplacesOnlyThePictureThatItCompared) {
  run({}, "report");
  save_image(Image({3, 3}, {9, 9, 9}), dir_ / "want/in/changed.png");
  EXPECT_THAT(refusal_of([&] { approve(dir_ / "report", {}); }), HasSubstr("not the picture"));
  const std::string data = read_file(dir_ / "report/report.json", 1 << 20);
  for (const char* path : {"\"../new.png", "\"/new.png", "\"new.sh"}) {
    dir_.write("report/report.json", replaced(data, "\"more/new.png", path));
    EXPECT_THAT(refusal_of([&] { approve(dir_ / "report", {"new"}); }), HasSubstr("damaged"));
  }
  EXPECT_FALSE(fs::exists(dir_ / "want/more"));
}

TEST_F(Diff, AFileBesideAPictureSetsItsTolerance) {
  const auto outcome = [&](const char* text, Tolerance usual = {}) {
    dir_.write("want/in/changed.png.yaml", text);
    return run({.tolerance = std::move(usual), .filter = "changed"}).results[0].message;
  };
  EXPECT_EQ(outcome("tolerance: { levels: 2 }"), "");
  EXPECT_EQ(outcome("tolerance: { pixels: 3 }\nmask: [[0, 0, 3, 1]]", {.masks = {{0, 1, 3, 1}}}),
            "");
  EXPECT_EQ(outcome("ignore_antialiasing: true"), "");
  EXPECT_THAT(outcome("mask: [0, 0, 3, 2]"), HasSubstr("3 pixels differ"));
  EXPECT_THAT(outcome("tolerance: 1", {.levels = 9}), HasSubstr("9 pixels differ"));
  EXPECT_THAT(outcome("\nmasks: []"), HasSubstr(R"(png.yaml:2:1: error: there is no key "masks")"));
  EXPECT_THAT(outcome("tolerance: { levels: 256 }"), HasSubstr("from 0 to 255"));
  EXPECT_THAT(outcome("mask: [[1, 2, 3]]"), HasSubstr("expected masks"));
}

// A screen drawn by supersampling, as a GPU does.
struct Screen {
  int samples = 8;  // along each side of a pixel
  double disc_x = 30.3;
  double ring_x = 70.6;
  bool icon = true;
  bool line = true;
  bool crossbar = false;  // in a small letter O
  int brighter = 0;
  int grain = 0;  // of the background

  bool is_inked(double x, double y) const {
    return std::hypot(x - disc_x, y - 30.2) < 14 ||
           std::abs(std::hypot(x - ring_x, y - 30.4) - 12) < 0.5 ||
           std::abs(std::hypot(x - 100.3, y - 12.4) - 2.8) < 0.6 ||
           (crossbar && std::abs(x - 100.3) < 2.8 && std::abs(y - 12.4) < 0.5) ||
           (icon && std::abs(x - 100) + std::abs(y - 30) < 4) ||
           (line && std::abs(y - 55 - x / 9) < 0.5 && x > 10 && x < 110);
  }

  Image draw() const {
    Image image({120, 80});
    Random random(1);
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        double cover = 0;
        for (int i = 0; i < samples * samples; ++i) {
          const auto [row, column] = std::array{i / samples, i % samples};
          if (is_inked(x + (column + 0.5) / samples, y + (row + 0.5) / samples)) ++cover;
        }
        const double ground = 30 + y / 4.0 + random.between(0, 1) * grain;
        const auto level = static_cast<std::uint8_t>(
            std::lerp(ground, 230, cover / (samples * samples)) + brighter);
        image.at(x, y) = {level, level, level};
      }
    }
    return image;
  }
};

TEST(Antialiasing, IsIgnoredOnRequestAndRealChangesAreNot) {
  const Tolerance lenient{.ignore_antialiasing = true};
  for (const int grain : {0, 40}) {
    const Image expected = Screen{.grain = grain}.draw();
    for (const int samples : {1, 2, 8}) {
      SCOPED_TRACE(testing::Message() << samples << " samples, grain " << grain);
      const Image actual = Screen{.samples = samples, .grain = grain}.draw();
      EXPECT_THAT(actual, SamePixelsAs(expected, lenient));
      EXPECT_EQ(actual == expected, samples == 8);
      for (Screen faulty : {Screen{.icon = false}, Screen{.line = false}, Screen{.disc_x = 32.3},
                            Screen{.ring_x = 72.6}, Screen{.brighter = 4}}) {
        faulty.samples = samples;
        faulty.grain = grain;
        EXPECT_THAT(faulty.draw(), Not(SamePixelsAs(expected, lenient)));
      }
    }
  }
}

TEST(Antialiasing, TellsOneSmallSmoothLetterFromAnother) {
  EXPECT_THAT(Screen{.crossbar = true}.draw(),
              Not(SamePixelsAs(Screen{}.draw(), {.ignore_antialiasing = true})));
}

TEST(Antialiasing, DoesNotHideOneStrayPixelOrSpillOutOfAMask) {
  const Image expected = Screen{}.draw();
  Image actual = Screen{.samples = 2}.draw();
  actual.at(4, 4).r += 20;
  EXPECT_THAT(find_mismatch(expected, actual, {.ignore_antialiasing = true}).value_or(""),
              HasSubstr("1 pixel differs"));
  for (int y = 0; y < 30; ++y) std::fill_n(&actual.at(0, y), actual.width(), Color{255, 0, 0});
  EXPECT_THAT(actual,
              SamePixelsAs(expected, {.masks = {{0, 0, 120, 30}}, .ignore_antialiasing = true}));
}

}  // namespace
}  // namespace tendril::golden
