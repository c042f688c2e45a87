#include <limits>

#include "authoring/src/scenes/scene_source.h"
#include "sim/src/controls/action_mixer.h"
#include "sim/src/model/scene_data.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::StartsWith;

using Heard = std::vector<std::pair<std::string, double>>;

Scene with_actions(const std::string& actions) {
  return scene_of(small("", "actions: " + actions));
}

// The actions that an actor hears.
Heard heard(const Scene& scene, const std::vector<Input>& inputs) {
  sim::ActionMixer mixer(sim::actions_of(scene));
  Heard actions;
  for (const Input& input : inputs) {
    for (const Input& mixed : mixer.mix(input)) {
      if (const auto* action = std::get_if<ActionInput>(&mixed))
        actions.emplace_back(action->name, action->value);
    }
  }
  return actions;
}

KeyInput down(const std::string& code) { return {true, code}; }
KeyInput up(const std::string& code) { return {false, code}; }

TEST(Actions, HaveDefaultKeysAndPadControls) {
  const Scene scene = with_actions("{}");
  for (const auto& [code, action] : std::map<std::string, std::string>{{"ArrowLeft", "left"},
                                                                       {"KeyA", "left"},
                                                                       {"ArrowRight", "right"},
                                                                       {"KeyD", "right"},
                                                                       {"Space", "jump"},
                                                                       {"KeyW", "jump"},
                                                                       {"KeyE", "grab"}}) {
    EXPECT_EQ(heard(scene, {down(code), up(code)}), (Heard{{action, 1}, {action, 0}})) << code;
  }
  EXPECT_THAT(heard(scene, {down("KeyQ"), up("KeyA")}), IsEmpty());
  EXPECT_THAT(sim::actions_of(scene).on_pad("stick_left"), ElementsAre("left"));
  EXPECT_THAT(sim::actions_of(scene).on_pad("dpad_right"), ElementsAre("right"));
  EXPECT_THAT(sim::actions_of(scene).on_pad("a"), ElementsAre("jump"));
  EXPECT_THAT(sim::actions_of(scene).on_pad("start"), IsEmpty());
}

TEST(Actions, HoldUntilTheirLastInputLetsGo) {
  EXPECT_EQ(heard(with_actions("{}"),
                  {ActionInput{"left", 0.4}, down("KeyA"), down("ArrowLeft"), up("KeyA"),
                   ActionInput{"left", 0.6}, up("ArrowLeft"), ActionInput{"left", 0}}),
            (Heard{{"left", 0.4}, {"left", 1}, {"left", 0.6}, {"left", 0}}));
}

TEST(Actions, StayBetweenZeroAndOneAndIgnoreUnknownNames) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_EQ(heard(with_actions("{}"), {ActionInput{"jump", 7}, ActionInput{"jump", nan},
                                       ActionInput{"jump", -1}, ActionInput{"fly", 1}}),
            (Heard{{"jump", 1}, {"jump", 0}}));
}

TEST(Actions, ASceneRebindsThemAndAddsItsOwn) {
  const Scene scene = with_actions(
      "{jump: {keys: [KeyZ]}, Dash: {keys: [keye, KeyZ], pad: [X, Start]}, duck: KeyC, idle: {}}");
  EXPECT_THAT(heard(scene, {down("Space")}), IsEmpty());
  EXPECT_THAT(sim::actions_of(scene).on_pad("a"), ElementsAre("jump"));
  EXPECT_EQ(heard(scene, {down("KeyZ")}), (Heard{{"jump", 1}, {"dash", 1}}));
  EXPECT_EQ(heard(scene, {down("KeyC"), ActionInput{"idle", 1}}),
            (Heard{{"duck", 1}, {"idle", 1}}));
  // These two are `grab`'s by default.
  EXPECT_THAT(heard(scene, {down("KeyE")}), ElementsAre(Pair("dash", 1)));
  EXPECT_THAT(sim::actions_of(scene).on_pad("x"), ElementsAre("dash"));
  EXPECT_THAT(heard(with_actions("{left: []}"), {down("KeyA")}), IsEmpty());
}

TEST(Actions, AChangeOfKeysIsAChangeOfMotion) {
  EXPECT_FALSE(sim::same_motion(with_actions("{jump: KeyZ}"), with_actions("{jump: KeyX}")));
  EXPECT_TRUE(sim::same_motion(with_actions("{jump: KeyZ}"), with_actions("{jump: [KeyZ]}")));
}

TEST(Actions, AMisspeltOrKeptBindingGetsASuggestion) {
  const auto refused = [](const std::string& binding) {
    return refusal(small("", "actions:\n  dash: " + binding));
  };
  EXPECT_EQ(refused("[KeyQ, ArowLeft]"),
            R"(cave.yaml:6:16: error: "dash": no key has the code "ArowLeft"; did you mean )"
            R"("ArrowLeft"?)");
  for (const auto& [written, meant] : std::map<std::string, std::string>{{"q", "KeyQ"},
                                                                         {"1", "Digit1"},
                                                                         {"up", "ArrowUp"},
                                                                         {"Shift", "ShiftLeft"},
                                                                         {"Spacebar", "Space"}}) {
    EXPECT_THAT(refused(written), EndsWith("did you mean \"" + meant + "\"?"));
  }
  EXPECT_THAT(refused("Trombone"), HasSubstr("such as KeyA"));
  EXPECT_THAT(refused("KeyP"), EndsWith(R"(the page keeps "KeyP" to pause; did you mean "KeyO"?)"));
  for (const char* kept :
       {"y", "KeyM", "Comma", "Period", "Tab", "Esc", "F5", "Ctrl", "AltRight"}) {
    EXPECT_THAT(refused(kept), AllOf(HasSubstr("the page keeps"), HasSubstr("did you mean")));
  }
  EXPECT_THAT(refused("{pad: [dpad_lft]}"), EndsWith(R"(did you mean "dpad_left"?)"));
  EXPECT_THAT(refused("KeyQ\n  Dash: KeyR"), HasSubstr("repeated"));
}

TEST(Actions, AreLimited) {
  std::string actions = "actions:";
  for (int i = 0; i < 61; ++i) actions += "\n  a" + std::to_string(i) + ": {}";
  EXPECT_THAT(refusal(small("", actions)), HasSubstr("64 actions"));
}

TEST(Actions, ATestTakesTheScenesOwnAndNamesAnUnknownOne) {
  const auto playing = [](const std::string& event) {
    return small("{kind: shape, id: b, radius: 5, button: dash}",
                 "actions: {dash: KeyQ}\ntests: [{name: t, input: [{tick: 2, " + event + "}]}]");
  };
  for (const char* event : {"action: dash", "action: Dash, value: 0.1", "key: down, code: KeyQ"}) {
    const Scene scene = scene_of(playing(event));
    EXPECT_EQ(shown(pose_at(scene, 2), "b", "pressed"), "false");
    EXPECT_EQ(shown(pose_at(scene, 3), "b", "pressed"), "true");
    EXPECT_THAT(sim::warnings_of(scene), IsEmpty());
  }
  EXPECT_THAT(refusal(playing("action: dahs")),
              AllOf(StartsWith("cave.yaml:6:"), EndsWith(R"(did you mean "dash"?)")));
  EXPECT_THAT(refusal(playing("action: teleport")), HasSubstr("left, right, jump, grab and dash"));
  EXPECT_THAT(sim::warnings_of(scene_of(playing("key: down, code: Q"))),
              ElementsAre(EndsWith(R"(did you mean "KeyQ"?)")));
}

}  // namespace
}  // namespace tendril::test
