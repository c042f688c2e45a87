// The keys of a scene's `tests`.

#pragma once

#include <tendril/sim/input.h>

#include "authoring/src/play/playback.h"
#include "sim/src/model/scene_keys.h"

namespace tendril::sim {

inline constexpr double kLastTick = 9e15;

inline constexpr Option<PointerInput::Phase> kPointerPhases[] = {
    {"down", PointerInput::Phase::kDown},
    {"move", PointerInput::Phase::kMove},
    {"up", PointerInput::Phase::kUp},
    {"double", PointerInput::Phase::kDouble},
    {"cancel", PointerInput::Phase::kCancel}};
inline constexpr Option<bool> kKeyIsDown[] = {{"down", true}, {"up", false}};

inline constexpr struct EventKeys {
  static constexpr std::string_view kNoun = "an input event";
  Key<std::int64_t> tick = Field("tick", "", "It acts on the step from this tick to the next.")
                               .in("", 0, kLastTick)
                               .constant()
                               .needed();
  Choice<kPointerPhases> pointer = Field("pointer", "",
                                         "A mouse or a finger. `down` takes what is within 12 px, "
                                         "and `cancel` lets go without a click.");
  Key<Point> at = Field("at", "", "Where the pointer is, in the world.").in("px").constant();
  Key<int> over = Field("over", "0", "Glide to `at` for this many ticks, starting at `tick`.")
                      .in("ticks", 0, kMaxPhysicsTick)
                      .constant();
  Key<int> finger = Field("finger", "0", "Tells several pointers apart.").in("", 0, 2e9).constant();
  Choice<kKeyIsDown> key = Field("key", "", "A key of the keyboard.");
  Key<std::string> code =
      Field("code", "", "Which key, as a browser names it: `KeyA`, `ArrowLeft`.");
  Key<std::string> action =
      Field("action", "", "`left`, `right`, `jump`, `grab` or one of the scene's own.");
  Key<double> value =
      Field("value", "1", "Of the action. It holds until changed.").in("", 0, 1).constant();
  Key<Node> set = Field(
      "set", "", "Settings that can be animated, as a game changes them: `{hero.at: [300, 200]}`.");
} kEvent;

inline constexpr struct ExpectationKeys {
  static constexpr std::string_view kNoun = "an expectation";
  Key<std::int64_t> tick =
      Field("tick", "", "When it must hold.").in("", 0, kLastTick).constant().needed();
  Key<std::string> path =
      Field("path", "", "What `tendril inspect` shows: `hero.at`, `vine.points.-1`.").needed();
  Key<Node> equals = Field("equals", "", "It is exactly this.");
  Key<Node> near = Field("near", "", "It is this number or point, give or take `within`.");
  Key<double> within =
      Field("within", "1", "The distance allowed from `near`.").in("", 0).constant();
  Key<int> count = Field("count", "", "It is a list of this length.").in("", 0, 1e9).constant();
} kExpectation;

inline constexpr struct ToleranceKeys {
  static constexpr std::string_view kNoun = "a tolerance";
  Key<int> levels = Field("levels", "0", "A pixel differs if a channel is off by more than this.")
                        .in("", 0, 255)
                        .constant();
  Key<int> pixels = Field("pixels", "0", "This many pixels may differ.").in("", 0, 2e9).constant();
} kTolerance;

inline constexpr struct MaskKeys {
  static constexpr std::string_view kNoun = "a mask";
  Key<Rect> rect = Field("rect", "", "In the picture's pixels.").in("px").constant().needed();
} kMask;

inline constexpr struct TestKeys {
  static constexpr std::string_view kNoun = "a test";
  Key<std::string> name =
      Field("name", "", "Its golden images are `golden/SCENE/NAME-TICK.png`.").needed();
  Key<Groups> input = Field("input", "", "What the player does.").holding<kEvent>();
  Key<Numbers> snapshots =
      Field("snapshots", "",
            "The ticks whose pictures are compared. By default tick 0, unless there is "
            "`expect`.")
          .in("ticks", 0, kLastTick)
          .constant();
  Key<Groups> expect =
      Field("expect", "", "Assertions on the world's state.").holding<kExpectation>();
  Key<Group> tolerance = Field("tolerance", "{}", "By default pictures must match exactly.")
                             .holding<kTolerance>(kTolerance.levels);
  Key<Point> window = Field("window", "", "Fit the snapshots to a window of this size.")
                          .in("px", 1, 16384)
                          .constant();
  Key<bool> second_shape =
      Field("second_shape", "false", "The snapshots have the view's second shape.");
  Key<Rect> crop = Field("crop", "", "Compare only this part of the picture.").in("px").constant();
  Key<Groups> mask = Field("mask", "", "Parts not to compare: `[[x, y, width, height], ...]`.")
                         .holding<kMask>(kMask.rect);
} kTest;

// The simulation leaves this key unread.
inline constexpr Key<Groups> kTests = Field(kScene.tests).holding<kTest>();

// The keys of a whole scene, with those of its tests.
inline const Table& authored_scene_table() {
  static const Table table = [] {
    Fields fields = fields_of(kScene);
    for (Field& field : fields) {
      if (field.name == kTests.name) field = kTests;
    }
    return Table(kScene.kNoun, fields);
  }();
  return table;
}

}  // namespace tendril::sim
