#include "sim/src/scene/read_tests.h"

namespace tendril::sim {

const Table& test_table() {
  using enum FieldType;
  constexpr double kLastTick = 9e15;
  static const Table event(
      "an input event",
      {{
          Field("tick", kInteger, "", "It acts on the step from this tick to the next.")
              .in("", 0, kLastTick)
              .constant()
              .needed(),
          Field("pointer", kChoice, "", "A mouse or a finger. `down` takes what is within 12 px.")
              .one_of({"down", "move", "up", "double"}),
          Field("at", kPoint, "", "Where the pointer is, in the world.").in("px").constant(),
          Field("over", kInteger, "0", "Glide to `at` for this many ticks, starting at `tick`.")
              .in("ticks", 0, kMaxPhysicsTick)
              .constant(),
          Field("finger", kInteger, "0", "Tells several pointers apart.").in("", 0, 2e9).constant(),
          Field("key", kChoice, "", "A key of the keyboard.").one_of({"down", "up"}),
          Field("code", kText, "", "Which key, as a browser names it: `KeyA`, `ArrowLeft`."),
          Field("action", kText, "", "`left`, `right`, `jump`, `grab` or one of the scene's own."),
          Field("value", kNumber, "1", "Of the action. It holds until changed.")
              .in("", 0, 1)
              .constant(),
      }});
  static const Table expectation(
      "an expectation",
      {{
          Field("tick", kInteger, "", "When it must hold.")
              .in("", 0, kLastTick)
              .constant()
              .needed(),
          Field("path", kText, "", "What `tendril inspect` shows: `hero.at`, `vine.points.-1`.")
              .needed(),
          Field("equals", kAny, "", "It is exactly this."),
          Field("near", kAny, "", "It is this number or point, give or take `within`."),
          Field("within", kNumber, "1", "The distance allowed from `near`.").in("", 0).constant(),
          Field("count", kInteger, "", "It is a list of this length.").in("", 0, 1e9).constant(),
      }});
  static const Table tolerance(
      "a tolerance",
      {{
          Field("levels", kInteger, "0", "A pixel differs if a channel is off by more than this.")
              .in("", 0, 255)
              .constant(),
          Field("pixels", kInteger, "0", "This many pixels may differ.").in("", 0, 2e9).constant(),
      }});
  static const Table mask(
      "a mask",
      {{Field("rect", kRect, "", "In the picture's pixels.").in("px").constant().needed()}});
  static const Table test(
      "a test",
      {{
          Field("name", kText, "", "Its golden images are `golden/SCENE/NAME-TICK.png`.").needed(),
          Field("input", kGroups, "", "What the player does.").holding(event),
          Field("snapshots", kNumbers, "",
                "The ticks whose pictures are compared. By default tick 0, unless there is "
                "`expect`.")
              .in("ticks", 0, kLastTick)
              .constant(),
          Field("expect", kGroups, "", "Assertions on the world's state.").holding(expectation),
          Field("tolerance", kGroup, "{}", "By default pictures must match exactly.")
              .holding(tolerance, "levels"),
          Field("window", kPoint, "", "Fit the snapshots to a window of this size.")
              .in("px", 1, 16384)
              .constant(),
          Field("second_shape", kBoolean, "false", "The snapshots have the view's second shape."),
          Field("crop", kRect, "", "Compare only this part of the picture.").in("px").constant(),
          Field("mask", kGroups, "", "Parts not to compare: `[[x, y, width, height], ...]`.")
              .holding(mask, "rect"),
      }});
  return test;
}

}  // namespace tendril::sim
