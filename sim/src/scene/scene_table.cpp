#include "sim/src/scene/read_tests.h"
#include "sim/src/scene/scene_data.h"
#include "sim/src/screen/layout.h"
#include "sim/src/textures/texture_shelf.h"

namespace tendril::sim {

const Table& scene_table() {
  using enum FieldType;
  static const Table physics(
      "the physics",
      {{
          Field("gravity", kPoint, "[0, 900]", "Pulls on everything that can move.")
              .in("px/s²", -1e5, 1e5)
              .usually(-2000, 2000),
          Field("wind", kPoint, "[0, 0]", "Pushes tentacles and ropes.")
              .in("px/s²", -1e5, 1e5)
              .usually(-1000, 1000),
          Field("gusts", kNumber, "0.6", "How far the wind strays from its mean.").in("", 0, 2),
      }});
  static const Table camera(
      "the camera",
      {{
          Field("at", kPoint, "",
                "The point in the middle of the picture. By default the camera shows the world "
                "from [0, 0] to `size`.")
              .in("px"),
          Field("zoom", kNumber, "1", "2 shows everything twice as large.")
              .in("", 0.01, 100)
              .usually(0.25, 4),
          Field("follow", kId, "", "An object to keep in the middle, in place of `at`.").moves(),
          Field("offset", kPoint, "[0, 0]", "Added to that object's position.").in("px"),
          Field("lag", kNumber, "0", "How long it takes to catch up with that object.")
              .in("s", 0, 60)
              .usually(0, 2)
              .moves(),
          Field("limits", kRect, "", "The picture stays inside this part of the world.").in("px"),
          Field("confined", kBoolean, "false",
                "Likewise, inside the diagrams of the active corridor's levels."),
      }});
  static const Table scene(
      "a scene",
      {{
          Field("tendril_scene", kInteger, "1", "The version of this format.")
              .in("", 1, 1)
              .constant(),
          Field("size", kPoint, "", "The picture's width and height, as in `[1280, 720]`.")
              .in("px", 1, 16384)
              .needed()
              .constant(),
          Field("seed", kInteger, "1", "Changes everything that is random.")
              .in("", -9e15, 9e15)
              .usually(0, 100)
              .constant()
              .moves(),
          Field("background", kColor, "black", "Behind everything. It may be `transparent`."),
          Field("physics", kGroup, "{}", "Forces on the whole world.").holding(physics).moves(),
          Field("camera", kGroup, "{}", "What part of the world the picture shows.")
              .holding(camera, "follow"),
          Field("view", kGroup, "{}", "How the picture fits a window.").holding(view_table()),
          Field("actions", kNamed, "",
                "The scene's own actions, and other bindings for `left`, `right`, `jump` and "
                "`grab`.")
              .holding(action_table(), "keys")
              .moves(),
          Field("corridor", kText, "",
                "The one that is active at first. By default, the first that a level names.")
              .moves(),
          Field("textures", kNamed, "", "Images by name: a file's name, or a map.")
              .holding(texture_table(), "file"),
          Field("define", kAny, "", "Not read: a place for YAML anchors that objects share."),
          Field("objects", kAny, "", "A list of things, drawn in order.").needed(),
          Field("tests", kGroups, "", "What `tendril test` checks.").holding(test_table()),
      }});
  return scene;
}

}  // namespace tendril::sim
