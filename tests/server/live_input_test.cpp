#include <fmt/core.h>
#include <gmock/gmock.h>

#include "server/src/play/player.h"
#include "tests/helpers/folders.h"

namespace tendril::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Plays a scene a step at a time, and reads what is recorded.
class LivePlay : public testing::Test {
 protected:
  Scene scene_with(const std::string& actions) {
    return Scene::load(
        dir_.write("scene.yaml", "size: [8, 8]\nobjects: [{kind: body}]\nactions: " + actions));
  }

  std::vector<std::string> step() {
    const std::int64_t tick = player_.timeline().tick();
    player_.step_by(1);
    std::vector<std::string> events;
    for (const auto& [at, input] : player_.timeline().record()) {
      if (at != tick) continue;
      if (const auto* key = std::get_if<KeyInput>(&input)) {
        events.push_back(key->code + (key->down ? " down" : " up"));
      } else {
        const auto& [name, value] = std::get<ActionInput>(input);
        events.push_back(fmt::format("{} {}", name, value));
      }
    }
    return events;
  }

  test::ScratchDir dir_;
  Player player_{
      scene_with("{dash: {pad: [y, stick_left]}, left: {pad: [stick_left, dpad_left]}}")};
};

TEST_F(LivePlay, APadIsRecordedAsTheActionsThatItIsBoundTo) {
  player_.play_pad(1, "stick_left", 0.5);
  player_.play_pad(1, "start", 1);
  EXPECT_THAT(step(), ElementsAre("dash 0.5", "left 0.5"));
  player_.release(1);
  EXPECT_THAT(step(), ElementsAre("dash 0", "left 0"));
}

TEST_F(LivePlay, AnActionHasTheHighestValueOfAllControlsAndViewers) {
  player_.play_pad(1, "stick_right", 0.3);
  player_.play_pad(1, "dpad_right", 1);
  player_.play(2, ActionInput{"right", 0.6});
  EXPECT_THAT(step(), ElementsAre("right 1"));
  player_.play_pad(1, "dpad_right", 0);
  EXPECT_THAT(step(), ElementsAre("right 0.6"));
  player_.release(2);
  EXPECT_THAT(step(), ElementsAre("right 0.3"));
}

TEST_F(LivePlay, AKeyIsDownWhileAnyViewerHoldsIt) {
  for (const ViewerId viewer : {1, 2, 3}) player_.play(viewer, KeyInput{true, "KeyA"});
  player_.play(1, KeyInput{false, "KeyA"});
  player_.release(2);
  EXPECT_THAT(step(), ElementsAre("KeyA down"));
  player_.release(3);
  EXPECT_THAT(step(), ElementsAre("KeyA up"));
}

TEST_F(LivePlay, AStepTakesASticksLastValueButBothHalvesOfATap) {
  for (int i = 1; i <= 5000; ++i) player_.play_pad(1, "stick_right", i / 10000.0);
  player_.play_pad(1, "a", 1);
  player_.play_pad(1, "a", 0);
  EXPECT_THAT(step(), ElementsAre("right 0.5", "jump 1", "jump 0"));
}

TEST_F(LivePlay, AnUnknownActionIsNotRecorded) {
  player_.play(1, ActionInput{"fly", 1});
  player_.play(1, ActionInput{"fly", 0});
  EXPECT_THAT(step(), IsEmpty());
}

TEST_F(LivePlay, AControlThatIsReboundWhileHeldStillLetsGo) {
  player_.play_pad(1, "a", 1);
  step();
  player_.change_scene(scene_with("{jump: {pad: b}}"));
  while (player_.timeline().is_replaying()) player_.advance(Clock::now());
  player_.play_pad(1, "a", 0);
  EXPECT_THAT(step(), ElementsAre("jump 0"));
}

TEST_F(LivePlay, OnlyABoundControlStartsANewCourseInThePast) {
  player_.play_pad(1, "a", 1);
  for (int i = 0; i < 3; ++i) step();
  player_.seek(1);
  EXPECT_FALSE(player_.play_pad(1, "start", 1));
  EXPECT_TRUE(player_.play_pad(1, "y", 1));
  while (player_.timeline().is_replaying()) player_.advance(Clock::now());
  EXPECT_THAT(step(), ElementsAre("jump 0", "dash 1"));
}

}  // namespace
}  // namespace tendril::server
