#include <gmock/gmock.h>
#include <sys/stat.h>

#include "authoring/src/play/playback.h"
#include "authoring/src/scenes/scene_tests.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/system/files.h"
#include "tests/server/session_fixture.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using namespace command;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(SessionTest, ScrubbingShowsThePastAndReplaysWhatIsNoLongerKept) {
  pull_ball();
  const Point pulled = ball();
  EXPECT_GT(pulled.x, 50);
  steer(Seek{0});
  EXPECT_EQ(ball(), (Point{30, 30}));
  steer(Seek{700});
  steer(Seek{20});
  EXPECT_EQ(ball(), pulled);
  EXPECT_EQ(timeline().end_tick(), 700);
  steer(Seek{216'001});
  EXPECT_THAT(notice().text, HasSubstr("216000"));
}

TEST_F(SessionTest, InThePastInputThatTheSceneHasNoUseForChangesNothing) {
  pull_ball();
  const std::size_t recorded = timeline().record().size();
  steer(Seek{1});
  for (const Input& input : std::vector<Input>{
           KeyInput{true, "KeyQ"}, KeyInput{true, "Space"}, ActionInput{"jump", 1},
           PointerInput{Phase::kDown, {90, 60}, 1}, PointerInput{Phase::kMove, {30, 30}, 1},
           PointerInput{Phase::kUp, {}, 1}, PointerInput{Phase::kDouble, {30, 30}}}) {
    session_->play(2, input);
  }
  session_->play(2, Pad{"a", 1});
  EXPECT_EQ(timeline().end_tick(), 20);
  EXPECT_EQ(timeline().record().size(), recorded);
  EXPECT_THAT(branches(), IsEmpty());
}

TEST_F(SessionTest, InputThatIsUsedStartsABranchAndTheOldOneComesBackWithItsMarks) {
  pull_ball();
  const Point pulled = ball();
  steer(Mark{15});
  steer(Seek{1});
  session_->play(2, PointerInput{Phase::kDown, {30, 30}});
  EXPECT_EQ(timeline().end_tick(), 1);
  steer(Step{29});
  EXPECT_NEAR(ball().x, 30, 0.01);
  EXPECT_EQ(std::get<PointerInput>(timeline().record()[1].input).phase, Phase::kCancel);
  EXPECT_THAT(session_->playhead()->marks(), IsEmpty());

  steer(ReturnToBranch{branches().at(0).id});
  EXPECT_EQ(timeline().tick(), 20);
  EXPECT_EQ(ball(), pulled);
  EXPECT_THAT(session_->playhead()->marks(), ElementsAre(15));
  ASSERT_EQ(branches().size(), 1U);
  EXPECT_EQ(std::pair(branches()[0].fork_tick, branches()[0].end_tick), std::pair(1L, 30L));

  steer(Restart{});
  steer(Step{5});
  steer(Restart{});  // nothing was played in that one
  ASSERT_EQ(branches().size(), 2U);
  steer(ReturnToBranch{branches().back().id});
  EXPECT_EQ(ball(), pulled);
  steer(ReturnToBranch{99});
  EXPECT_EQ(notice().kind, Notice::Kind::kRefused);
}

TEST_F(SessionTest, AHydraTakesAStrokeFromTheSkyButNoClickThere) {
  open("size: [96, 64]\nobjects: [{ kind: hydra, shape: M 40 10 H 50 V 60 H 40 Z }]");
  steer(Step{20});
  steer(Seek{5});
  for (const Phase phase : {Phase::kDown, Phase::kMove, Phase::kUp, Phase::kDown}) {
    session_->play(1, PointerInput{phase, {5, 30}});
  }
  EXPECT_EQ(timeline().end_tick(), 20);
  session_->play(1, PointerInput{Phase::kMove, {90, 30}});
  EXPECT_EQ(timeline().end_tick(), 5);
  settle();
  steer(Step{1});
  EXPECT_EQ(timeline().record().front().input, Input(PointerInput{Phase::kDown, {5, 30}}));
}

TEST_F(SessionTest, AChangeOfLooksKeepsTheWorldAndOneOfMotionReplaysTheInput) {
  pull_ball();
  const Point pulled = ball();
  session_->steer(1, Set{"ball.color", R"("blue")"});
  session_->advance(now_);
  EXPECT_FALSE(timeline().is_replaying());
  EXPECT_EQ(ball(), pulled);
  EXPECT_EQ(ball_color(), (Color{0, 0, 255, 255}));

  change_file(replaced(kBallScene, "[0, 0]", "[0, 200]"));
  EXPECT_EQ(timeline().tick(), 20);
  EXPECT_NE(ball(), pulled);
  EXPECT_EQ(ball(),
            sim::Playback(Scene::load(file_), timeline().record()).pose_at(20).points("ball")[0]);
}

TEST_F(SessionTest, AReplayCanBeCancelled) {
  session_->steer(1, Seek{216'000});
  session_->advance(now_);
  ASSERT_TRUE(timeline().is_replaying());
  const std::int64_t reached = timeline().replayed_ticks();
  steer(Cancel{});
  EXPECT_EQ(timeline().shown().tick(), reached);
}

TEST_F(SessionTest, ABrokenFileKeepsThePictureAndGivesItsLine) {
  change_file(replaced(kBallScene, "radius", "radios"));
  ASSERT_TRUE(session_->error());
  EXPECT_EQ(session_->error()->place().line, 5);
  EXPECT_EQ(ball_color(), (Color{255, 0, 0, 255}));
  change_file(replaced(kBallScene, "red", "lime"));
  EXPECT_FALSE(session_->error());
  EXPECT_EQ(ball_color(), (Color{0, 255, 0, 255}));
}

TEST_F(SessionTest, ATextureIsWatchedEvenBeforeItExists) {
  open(replaced(kBallScene, "color: red", "texture: skin.png"));
  EXPECT_FALSE(session_->playhead());
  for (const Color color : {Color{0, 0, 255, 255}, Color{0, 255, 0, 255}}) {
    write_file_atomically(dir_ / "root/skin.png", raster::encode_png(Image({4, 4}, color)));
    settle();
    EXPECT_EQ(ball_color(), color);
  }
}

TEST_F(SessionTest, ARecordedTestReplaysToTheSamePlaceAndCanBeLooped) {
  pull_ball();
  const Point pulled = ball();
  steer(Mark{20});
  steer(Record{"pull"});
  EXPECT_EQ(recorded_, "pull");
  EXPECT_THAT(file_text(), testing::StartsWith(kBallScene));
  const Scene scene = Scene::load(file_);
  const sim::SceneTest& recorded = sim::find_test(scene, "pull");
  EXPECT_THAT(recorded.snapshots, ElementsAre(20));
  EXPECT_EQ(sim::Playback(scene, recorded.input).pose_at(20).points("ball")[0], pulled);

  session_->steer(1, Loop{"pull"});
  steer(Step{20});
  EXPECT_EQ(ball(), pulled);
  steer(Seek{timeline().end_tick()});
  steer(Step{1});
  EXPECT_EQ(timeline().tick(), 0);
}

TEST_F(SessionTest, ARecordingThatFailsLeavesTheFileAsItWas) {
  for (const char* name : {"doomed", "../escape", ""}) {
    steer(Record{name});
    EXPECT_EQ(notice().kind, Notice::Kind::kRefused) << name;
    EXPECT_EQ(file_text(), kBallScene);
  }
  const fs::path sketch = dir_.write("root/golden/ball/sketch-0.png", "mine");
  steer(Record{"sketch"});
  EXPECT_THAT(notice().text, HasSubstr("sketch-0.png is there already"));
  EXPECT_EQ(read_file(sketch, 99), "mine");
  fs::permissions(file_, fs::perms::owner_read);
  steer(Record{"locked"});
  EXPECT_THAT(notice().text, HasSubstr("read-only"));
  fs::permissions(file_, fs::perms::owner_all);
  EXPECT_EQ(file_text(), kBallScene);
  steer(Set{"ball.radius", "12"});
  steer(Record{"unsaved"});
  EXPECT_THAT(notice().text, HasSubstr("save or discard"));
}

TEST_F(SessionTest, NothingOutsideTheRootIsReadOrWritten) {
  const fs::path secret = dir_.write("secret.png", raster::encode_png(Image({4, 4})));
  fs::create_symlink(secret, dir_ / "root/link.png");
  for (const std::string& name : std::vector<std::string>{
           "../secret.png", secret.string(), "link.png", R"(link.png\u0000/../a.png)"}) {
    steer(Set{"ball.texture", '"' + name + '"'});
    EXPECT_THAT(notice().text, HasSubstr("--root")) << name;
  }
  ASSERT_EQ(mkfifo((dir_ / "root/pipe.png").c_str(), 0600), 0);
  steer(Set{"ball.texture", R"("pipe.png")"});
  EXPECT_THAT(notice().text, HasSubstr("not a regular file"));
  fs::create_symlink("/dev/zero", dir_ / "root/device.png");
  EXPECT_THROW(Library(file_, "/").read(dir_ / "root/device.png", 1), InputError);
  fs::create_directory_symlink(dir_.path(), dir_ / "root/golden");
  steer(Record{"out"});
  EXPECT_THAT(notice().text, HasSubstr("--root"));
}

TEST(Library, ListsAFoldersScenesWithTheDemoFirst) {
  const test::ScratchDir dir;
  for (const char* name : {"b.yaml", "demo.yaml", "sub/a.YML", ".git/c.yaml"}) {
    dir.write(name, kBallScene);
  }
  dir.write("compose.yaml", "services: {}");
  EXPECT_THAT(SceneFinder(Library(dir.path(), {})).search(),
              ElementsAre("demo.yaml", "b.yaml", "sub/a.YML"));
  EXPECT_THROW(Library(dir / "b.yaml", dir / "sub"), InputError);
  EXPECT_EQ(SceneFinder(Library({}, {})).search().front(), "demo.yaml");
  EXPECT_THROW(Library({}, {}).write("demo.yaml", ""), InputError);
}

TEST(LiveInput, TellsViewersApartAndLetsGoForOneWhoLeaves) {
  LiveInput input;
  input.add(1, PointerInput{Phase::kDown});
  input.add(2, PointerInput{Phase::kDown});
  input.add(2, KeyInput{true, "KeyA"});
  for (const double x : {1, 2, 3}) input.add(2, PointerInput{Phase::kMove, {x, 0}});
  const std::vector<Input> first = input.take();
  ASSERT_EQ(first.size(), 4U);
  EXPECT_EQ(std::get<PointerInput>(first[3]).at_world_px.x, 3);

  input.release(2);
  const std::vector<Input> second = input.take();
  ASSERT_EQ(second.size(), 2U);
  EXPECT_EQ(std::get<PointerInput>(second[0]).phase, Phase::kCancel);
  EXPECT_EQ(std::get<PointerInput>(second[0]).pointer, 1);
  EXPECT_FALSE(std::get<KeyInput>(second[1]).down);
}

TEST_F(SessionTest, AWorldThatFallsBehindBuildsNoBacklog) {
  Playhead playhead(Scene::load(file_));
  playhead.advance(now_);
  playhead.advance(now_ + 1min);
  playhead.advance(now_ + 1min);
  EXPECT_EQ(playhead.timeline().tick(), 2);
}

}  // namespace
}  // namespace tendril::server
