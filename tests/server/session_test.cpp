#include "server/src/session/session.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "authoring/src/play/playback.h"
#include "authoring/src/scenes/scene_tests.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/system/files.h"
#include "tests/helpers/folders.h"
#include "tests/server/scenes.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using namespace command;
using Phase = PointerInput::Phase;
using test::kBallScene;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// Paused, so that only `Step` moves it.
class SessionTest : public testing::Test {
 protected:
  void SetUp() override { open(kBallScene); }

  void open(const std::string& text, std::vector<std::string> overrides = {}) {
    session_.reset();
    write_file_atomically(file_, text);
    library_.emplace(file_, dir_ / "root");
    const GoldenWriter writer = [this](const fs::path&, const std::string& name) {
      if (name == "doomed") throw EnvironmentError("the disk is full");
      recorded_ = name;
    };
    session_.emplace("ball.yaml", *library_, renderer_,
                     SessionOptions{std::move(overrides), /*paused_at_tick=*/0, 1, writer});
  }

  void settle() {
    do {
      session_->advance(now_ += 1s);
      std::this_thread::yield();
    } while (session_->is_recording() || (session_->player() && timeline().is_replaying()));
  }

  void steer(const Steer& command) {
    session_->steer(1, command);
    settle();
  }

  void change_file(const std::string& text) {
    write_file_atomically(file_, text);
    settle();
  }

  void pull_ball() {
    session_->play(1, PointerInput{Phase::kDown, ball()});
    steer(Step{1});
    session_->play(1, PointerInput{Phase::kMove, {70, 30}});
    steer(Step{19});
  }

  const Timeline& timeline() { return session_->player()->timeline(); }
  Point ball() { return timeline().shown().points("ball").front(); }
  Color ball_color() {
    return render(sim::draw_frame(timeline().shown()), {.threads = 1})
        .at(static_cast<int>(ball().x), static_cast<int>(ball().y));
  }
  std::string file_text() { return read_file(file_, kMaxSceneBytes); }
  Notice notice() {
    const std::vector<Notice> notices = session_->take_notices();
    return notices.empty() ? Notice{.text = "no notice"} : notices.back();
  }

  test::ScratchDir dir_;
  fs::path file_ = dir_ / "root/ball.yaml";
  Renderer renderer_{{.threads = 1}};
  std::optional<Library> library_;
  std::string recorded_;
  std::optional<Session> session_;
  Time now_ = Clock::now();
};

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

TEST_F(SessionTest, NewInputInThePastReplacesTheFutureAndLetsGoOfOldHolds) {
  pull_ball();
  steer(Seek{1});
  session_->play(1, PointerInput{Phase::kMove, {0, 0}});
  EXPECT_EQ(timeline().end_tick(), 20);
  session_->play(1, KeyInput{true, "KeyA"});
  settle();
  EXPECT_EQ(timeline().end_tick(), 1);
  steer(Step{19});
  EXPECT_NEAR(ball().x, 30, 0.01);
  EXPECT_EQ(std::get<PointerInput>(timeline().record()[1].input).phase, Phase::kUp);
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
  EXPECT_FALSE(session_->player());
  for (const Color color : {Color{0, 0, 255, 255}, Color{0, 255, 0, 255}}) {
    write_file_atomically(dir_ / "root/skin.png", raster::encode_png(Image({4, 4}, color)));
    settle();
    EXPECT_EQ(ball_color(), color);
  }
}

TEST_F(SessionTest, ABadEditIsTakenBackAndAGestureIsUndoneAsOne) {
  steer(Set{"ball.radius", "11", 1});
  steer(Set{"ball.radius", "12", 1});
  steer(Set{"ball.radius", "-5", 2});
  EXPECT_EQ(notice().kind, Notice::Kind::kRefused);
  EXPECT_FALSE(session_->error());
  EXPECT_THAT(session_->document().overrides(), ElementsAre("ball.radius=12"));
  steer(Undo{});
  EXPECT_THAT(session_->document().overrides(), IsEmpty());
  steer(Redo{});
  EXPECT_THAT(session_->document().overrides(), ElementsAre("ball.radius=12"));
}

TEST_F(SessionTest, SaveWritesOnlyTheEdits) {
  open(kBallScene, {"ball.radius=20", "ball.color=blue"});
  steer(Set{"ball.radius", "12"});
  steer(MoveHandle{"ball.at", 0, {40, 30}});
  steer(Save{});
  EXPECT_EQ(file_text(), replaced(kBallScene, "[30, 30], radius: 10", "[40, 30], radius: 12"));
  EXPECT_THAT(session_->document().overrides(), ElementsAre("ball.color=blue"));
}

TEST_F(SessionTest, SaveRefusesAFileThatHasChangedMeanwhile) {
  steer(Set{"ball.radius", "12"});
  const std::string theirs = replaced(kBallScene, "the hero", "theirs");
  change_file(theirs);
  steer(Save{});
  EXPECT_EQ(notice().kind, Notice::Kind::kConflict);
  EXPECT_EQ(file_text(), theirs);
  steer(Save{.despite_changes = true});
  EXPECT_EQ(file_text(), replaced(theirs, "radius: 10", "radius: 12"));
}

TEST_F(SessionTest, SaveDoesNotChangeOtherObjectsThroughAnAnchor) {
  const std::string twins = replaced(kBallScene, "radius: 10", "radius: &r 10") +
                            "  - { kind: body, at: [70, 30], radius: *r }\n";
  open(twins);
  steer(Set{"ball.radius", "12"});
  steer(Save{});
  EXPECT_EQ(file_text(), replaced(replaced(twins, "&r 10", "&r 12"), "*r", "10"));
}

TEST_F(SessionTest, ARiversHandlesAreItsPathsPoints) {
  open("size: [96, 64]\nobjects: [{ kind: river, id: r, path: M 0 9 Q 40 0 96 9, color: red }]");
  EXPECT_EQ(session_->tuning().describe("r")["handles"].size(), 3U);
  steer(MoveHandle{"r.path", 1, {41, 50}});
  EXPECT_THAT(session_->document().overrides(), ElementsAre(R"(r.path="M 0 9 Q 41 50 96 9")"));
}

TEST_F(SessionTest, ATentaclesHandlesAreItsAnchors) {
  open("size: [96, 64]\nobjects: [{ kind: tentacle, id: t, from: [9, 9], to: [60, 9] }]");
  EXPECT_EQ(session_->tuning().describe("t")["handles"].size(), 2U);
  steer(MoveHandle{"t.to", 0, {70, 20}});
  EXPECT_EQ(timeline().shown().points("t").back(), (Point{70, 20}));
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
  EXPECT_THAT(Library(dir.path(), {}).find_scenes(),
              ElementsAre("demo.yaml", "b.yaml", "sub/a.YML"));
  EXPECT_THROW(Library(dir / "b.yaml", dir / "sub"), InputError);
  EXPECT_EQ(Library({}, {}).find_scenes().front(), "demo.yaml");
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
  EXPECT_EQ(std::get<PointerInput>(second[0]).phase, Phase::kUp);
  EXPECT_EQ(std::get<PointerInput>(second[0]).pointer, 1);
  EXPECT_FALSE(std::get<KeyInput>(second[1]).down);
}

TEST_F(SessionTest, AWorldThatFallsBehindBuildsNoBacklog) {
  Player player(Scene::load(file_));
  player.advance(now_);
  player.advance(now_ + 1min);
  player.advance(now_ + 1min);
  EXPECT_EQ(player.timeline().tick(), 2);
}

}  // namespace
}  // namespace tendril::server
