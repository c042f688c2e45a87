#include <fmt/core.h>
#include <gmock/gmock.h>

#include "server/src/play/playhead.h"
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
        dir_.write("scene.yaml", "size: [8, 8]\nobjects: [{kind: player}]\nactions: " + actions));
  }

  std::vector<std::string> step() {
    const std::int64_t tick = playhead_.timeline().tick();
    playhead_.step_by(1);
    std::vector<std::string> events;
    for (const auto& [at, input] : playhead_.timeline().record()) {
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
  Playhead playhead_{
      scene_with("{dash: {pad: [y, stick_left]}, left: {pad: [stick_left, dpad_left]}}")};
};

TEST_F(LivePlay, APadIsRecordedAsTheActionsThatItIsBoundTo) {
  playhead_.play_pad(1, "stick_left", 0.5);
  playhead_.play_pad(1, "start", 1);
  EXPECT_THAT(step(), ElementsAre("dash 0.5", "left 0.5"));
  playhead_.release(1);
  EXPECT_THAT(step(), ElementsAre("dash 0", "left 0"));
}

TEST_F(LivePlay, AnActionHasTheHighestValueOfAllControlsAndViewers) {
  playhead_.play_pad(1, "stick_right", 0.3);
  playhead_.play_pad(1, "dpad_right", 1);
  playhead_.play(2, ActionInput{"right", 0.6});
  EXPECT_THAT(step(), ElementsAre("right 1"));
  playhead_.play_pad(1, "dpad_right", 0);
  EXPECT_THAT(step(), ElementsAre("right 0.6"));
  playhead_.release(2);
  EXPECT_THAT(step(), ElementsAre("right 0.3"));
}

TEST_F(LivePlay, AKeyIsDownWhileAnyViewerHoldsIt) {
  for (const ViewerId viewer : {1, 2, 3}) playhead_.play(viewer, KeyInput{true, "KeyA"});
  playhead_.play(1, KeyInput{false, "KeyA"});
  playhead_.release(2);
  EXPECT_THAT(step(), ElementsAre("KeyA down"));
  playhead_.release(3);
  EXPECT_THAT(step(), ElementsAre("KeyA up"));
}

TEST_F(LivePlay, AStepTakesASticksLastValueButBothHalvesOfATap) {
  for (int i = 1; i <= 5000; ++i) playhead_.play_pad(1, "stick_right", i / 10000.0);
  playhead_.play_pad(1, "a", 1);
  playhead_.play_pad(1, "a", 0);
  EXPECT_THAT(step(), ElementsAre("right 0.5", "jump 1", "jump 0"));
}

TEST_F(LivePlay, AnUnknownActionIsNotRecorded) {
  playhead_.play(1, ActionInput{"fly", 1});
  playhead_.play(1, ActionInput{"fly", 0});
  EXPECT_THAT(step(), IsEmpty());
}

TEST_F(LivePlay, AControlThatIsReboundWhileHeldStillLetsGo) {
  playhead_.play_pad(1, "a", 1);
  step();
  playhead_.change_scene(scene_with("{jump: {pad: b}}"));
  while (playhead_.timeline().is_replaying()) playhead_.advance(Clock::now());
  playhead_.play_pad(1, "a", 0);
  EXPECT_THAT(step(), ElementsAre("jump 0"));
}

TEST_F(LivePlay, OnlyAControlThatIsListenedToStartsANewCourseInThePast) {
  playhead_.play_pad(1, "a", 1);
  for (int i = 0; i < 3; ++i) step();
  playhead_.seek(1);
  EXPECT_FALSE(playhead_.play_pad(1, "start", 1));
  EXPECT_FALSE(playhead_.play_pad(1, "y", 1));  // nothing listens to "dash"
  EXPECT_TRUE(playhead_.play_pad(1, "dpad_left", 1));
  while (playhead_.timeline().is_replaying()) playhead_.advance(Clock::now());
  EXPECT_THAT(step(), ElementsAre("left 1"));
}

TEST_F(LivePlay, WhatIsHeldStaysHeldThroughABranchAndARestart) {
  playhead_.play(1, KeyInput{true, "KeyA"});
  for (int i = 0; i < 2; ++i) step();
  playhead_.play(1, KeyInput{false, "KeyA"});
  playhead_.play(1, KeyInput{true, "KeyD"});
  playhead_.play_pad(2, "x", 1);
  step();
  playhead_.seek(1);
  EXPECT_TRUE(playhead_.play(1, KeyInput{true, "Space"}));
  while (playhead_.timeline().is_replaying()) playhead_.advance(Clock::now());
  EXPECT_THAT(step(), ElementsAre("KeyA up", "KeyD down", "grab 1", "Space down"));
  playhead_.restart();
  EXPECT_THAT(step(), ElementsAre("KeyD down", "Space down", "grab 1"));
}

}  // namespace
}  // namespace tendril::server
