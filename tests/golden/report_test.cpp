#include <tendril/golden/matchers.h>

#include <cstdlib>

#include "golden/src/approve.h"
#include "golden/src/compare/difference.h"
#include "golden/src/report/markup.h"
#include "golden/src/report/merge.h"
#include "tests/golden/project.h"
#include "tests/helpers/refusal.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;
using test::refusal_of;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Reports = Project;

TEST(Matchers, AreExactAlphaIncludedUnlessToldOtherwise) {
  const Image expected({8, 8}, {1, 2, 3, 200});
  Image actual = expected;
  actual.at(5, 6).a = 202;
  EXPECT_EQ(find_mismatch(expected, actual),
            "1 pixel differs by up to 2 levels, within 5,6,1,1; at (5, 6) expected #010203c8, got "
            "#010203ca");
  EXPECT_THAT(actual, Not(SamePixelsAs(expected, {.levels = 1})));
  EXPECT_THAT(actual, SamePixelsAs(expected, {.levels = 2}));
  EXPECT_THAT(actual, SamePixelsAs(expected, {.pixels = 1}));
  EXPECT_THAT(actual, SamePixelsAs(expected, {.masks = {{5, 6, 1, 1}}}));
  const Image difference = difference_picture(expected, actual, {});
  EXPECT_GT(difference.at(5, 6).b, difference.at(0, 0).b + 150);
}

TEST(Matchers, WriteAGoldenFileOnlyWhenAsked) {
  const test::ScratchDir dir;
  const Image image({2, 2}, {9, 9, 9});
  unsetenv("TENDRIL_UPDATE_GOLDENS");
  EXPECT_THAT(image, Not(MatchesGolden(dir / "a.png")));
  setenv("TENDRIL_UPDATE_GOLDENS", "1", 1);
  EXPECT_THAT(image, MatchesGolden(dir / "a.png"));
  unsetenv("TENDRIL_UPDATE_GOLDENS");
  EXPECT_THAT(image, MatchesGolden(dir / "a.png"));
  EXPECT_THAT(Image({2, 2}, {9, 9, 8}), Not(MatchesGolden(dir / "a.png")));
}

TEST(Markup, NamesStayText) {
  const std::string name = "<b>\"é\"&\x01\xff\uffff\xed\xa0\x80!";
  const Report report{.results = {{name, Status::kFailed, name, {name}}, {name}}};
  for (const std::string& text : {junit_xml(report), report_page(report, Attachments({}))}) {
    EXPECT_THAT(
        text, AllOf(HasSubstr("&lt;b&gt;&quot;é&quot;&amp;\ufffd\ufffd!"), Not(HasSubstr("<b>"))));
  }
  EXPECT_THAT(junit_xml(report), HasSubstr(R"(tests="2" failures="1" errors="0")"));
}

TEST_F(Reports, ThePageHoldsItsPicturesAndListsFailuresFirst) {
  change("900", "800");
  run({}, "report");
  const std::string page = read("report/index.html");
  EXPECT_LT(page.find("fall-15"), page.find("fall-0"));
  EXPECT_THAT(page, AllOf(HasSubstr("physics first differs"), HasSubstr("data:image/png;base64,"),
                          Not(HasSubstr("attachments/"))));
  change("800", "900");
  run({}, "report");
  EXPECT_TRUE(fs::is_empty(dir_ / "report/attachments"));
}

TEST_F(Reports, AnUnusableFolderIsRefusedBeforeAnythingChanges) {
  const std::string golden = read("golden/cave/fall-15.png");
  change("900", "800");
  EXPECT_THAT(
      refusal_of<EnvironmentError>([&] { run({.accept = Accept::kAll}, "tile.png/report"); }),
      HasSubstr("cannot write a report"));
  dir_.write("site/index.html", "mine");
  EXPECT_THAT(refusal_of([&] { run({.accept = Accept::kAll}, "site"); }),
              HasSubstr("would replace"));
  EXPECT_EQ(read("golden/cave/fall-15.png"), golden);
}

TEST_F(Reports, ApprovingLeavesWhatUpdatingWould) {
  change("#406080", "red");
  run({}, "report");
  EXPECT_THAT(refusal_of([&] { approve(dir_ / "report", {"fall-1"}); }),
              HasSubstr("no new picture"));
  approve(dir_ / "report", {"cave/fall-15"});
  EXPECT_EQ(run().tally(), "1 failed, 1 passed");
  approve(dir_ / "report", {});
  const std::string record = read("golden/cave/fall.record");
  EXPECT_EQ(run({.accept = Accept::kAll}).tally(), "2 passed");
  EXPECT_EQ(read("golden/cave/fall.record"), record);
}

TEST_F(Reports, ADamagedOneApprovesNothing) {
  change("#406080", "red");
  const Report report = run({}, "report");
  const std::string data = read("report/report.json");
  dir_.write("report/report.json", replaced(data, "\"fall-15.png", "\"../../tile.png"));
  EXPECT_THAT(refusal_of([&] { approve(dir_ / "report", {}); }), HasSubstr("damaged"));
  dir_.write("report/report.json", data);
  dir_.write("report/attachments/" + report.results[1].actual, "");
  EXPECT_THAT(refusal_of([&] { approve(dir_ / "report", {}); }), HasSubstr("damaged"));
  EXPECT_EQ(run().tally(), "2 failed");
}

TEST_F(Reports, MergingNeedsEveryShardOnce) {
  change("tests:\n", "tests:\n  - {name: rest}\n");
  run({.shard = {1, 2}}, "one");
  run({.shard = {2, 2}}, "two");
  run({.shard = {2, 3}}, "other");
  const Outputs all{dir_ / "all"};
  const auto merge = [&](const std::vector<fs::path>& parts) { return merge_reports(parts, all); };
  EXPECT_EQ(merge({dir_ / "two"}).results[0].name, "shard 1/2");
  EXPECT_FALSE(merge({dir_ / "two"}).passed());
  EXPECT_THAT(refusal_of([&] { merge({dir_ / "two", dir_ / "two"}); }), HasSubstr("and so is"));
  EXPECT_THAT(refusal_of([&] { merge({dir_ / "one", dir_ / "other"}); }), HasSubstr("same run"));
  dir_.write("other/report.json",
             replaced(read("other/report.json"), R"("shards": 3)", R"("shards": 2000000000)"));
  EXPECT_THAT(refusal_of([&] { merge({dir_ / "other"}); }), HasSubstr("damaged"));
  const Report merged = merge({dir_ / "two", dir_ / "one"});
  EXPECT_EQ(merged.tally(), "1 missing, 2 passed");
  all.write(merged);
  approve(dir_ / "all", {});
  EXPECT_EQ(run().tally(), "3 passed");
}

TEST(Markup, JunitCasesHaveATimeAndAClassThatServersCanSplit) {
  const Report report{.results = {{.name = "a", .group = "../scenes/cave.v2/", .seconds = 0.25},
                                  {.name = "b", .seconds = 1}}};
  EXPECT_THAT(junit_xml(report),
              AllOf(HasSubstr(R"(classname="scenes.cave_v2" name="a" time="0.250000")"),
                    HasSubstr(R"(classname="tendril" name="b")"),
                    HasSubstr(R"(errors="0" time="1.250000")")));
}

}  // namespace
}  // namespace tendril::golden
