// The keys at the top of a scene file.

#pragma once

#include "sim/src/assets/textures/texture_shelf.h"
#include "sim/src/controls/actions.h"

namespace tendril::sim {

inline constexpr struct SecondShapeKeys {
  static constexpr std::string_view kNoun = "the second shape";
  Key<Point> aspect = Field("aspect", "[4, 3]", "Its width to its height, which is the scene's.")
                          .in("", 0.1, 16384)
                          .usually(1, 21)
                          .constant();
  Key<double> slack =
      Field("slack", "0.34", "The share by which that width may vary.").in("", 0, 0.9).constant();
} kSecondShape;

inline constexpr struct ViewKeys {
  static constexpr std::string_view kNoun = "the view";
  Key<double> slack = Field("slack", "0", "The share by which the width may vary to fit a window.")
                          .in("", 0, 0.9)
                          .constant();
  Key<Group> second = Field("second", "{}", "The shape that a viewer switches to with Y.")
                          .holding<kSecondShape>(kSecondShape.aspect);
  Key<Point> least_size =
      Field("least_size", "", "The room that the UI needs. In less, it scales down.")
          .in("px", 1, 16384)
          .usually(1, 1920)
          .constant();
} kView;

inline constexpr struct PhysicsKeys {
  static constexpr std::string_view kNoun = "the physics";
  Key<Point> gravity = Field("gravity", "[0, 900]", "Pulls on everything that can move.")
                           .in("px/s²", -1e5, 1e5)
                           .usually(-2000, 2000);
  Key<Point> wind = Field("wind", "[0, 0]", "Pushes tentacles and ropes.")
                        .in("px/s²", -1e5, 1e5)
                        .usually(-1000, 1000);
  Key<double> gusts = Field("gusts", "0.6", "How far the wind strays from its mean.").in("", 0, 2);
} kPhysics;

inline constexpr struct CameraKeys {
  static constexpr std::string_view kNoun = "the camera";
  Key<Point> at =
      Field("at", "",
            "The point in the middle of the picture. By default the camera shows the world "
            "from [0, 0] to `size`.")
          .in("px");
  Key<double> zoom =
      Field("zoom", "1", "2 shows everything twice as large.").in("", 0.01, 100).usually(0.25, 4);
  Key<ObjectId> follow =
      Field("follow", "", "An object to keep in the middle, in place of `at`.").affects_motion();
  Key<Point> offset = Field("offset", "[0, 0]", "Added to that object's position.").in("px");
  Key<double> lag = Field("lag", "0", "How long it takes to catch up with that object.")
                        .in("s", 0, 60)
                        .usually(0, 2)
                        .affects_motion();
  Key<Rect> limits =
      Field("limits", "", "The picture stays inside this part of the world.").in("px");
  Key<bool> confined =
      Field("confined", "false", "Likewise, inside the diagrams of the active corridor's levels.");
} kCamera;

inline constexpr struct BloomKeys {
  static constexpr std::string_view kNoun = "the bloom";
  Key<double> threshold =
      Field("threshold", "0.7", "How bright a pixel's brightest channel must be.").in("", 0, 1);
  Key<double> strength =
      Field("strength", "0.6", "How much of it is added.").in("", 0, 4).usually(0, 2);
  Key<double> radius = Field("radius", "24", "How far it spreads: two standard deviations.")
                           .in("px", 0, 256)
                           .usually(0, 100);
} kBloom;

inline constexpr struct LightingKeys {
  static constexpr std::string_view kNoun = "the lighting";
  Key<Color> ambient = Field("ambient", "'#404050'", "What lights everything, in shadow too.");
} kLighting;

inline constexpr struct SceneKeys {
  static constexpr std::string_view kNoun = "a scene";
  Key<int> tendril_scene =
      Field("tendril_scene", "1", "The version of this format.").in("", 1, 1).constant();
  Key<Point> size = Field("size", "", "The picture's width and height, as in `[1280, 720]`.")
                        .in("px", 1, 16384)
                        .needed()
                        .constant();
  Key<std::int64_t> seed = Field("seed", "1", "Changes everything that is random.")
                               .in("", -9e15, 9e15)
                               .usually(0, 100)
                               .constant()
                               .affects_motion();
  Key<Color> background =
      Field("background", "black", "Behind everything. It may be `transparent`.");
  Key<Group> lighting = Field("lighting", "", "Darkens all that no `light` reaches.")
                            .holding<kLighting>(kLighting.ambient);
  Key<Group> bloom = Field("bloom", "", "What is bright spills over its edges, apart from the UI.")
                         .holding<kBloom>(kBloom.strength);
  Key<Group> physics =
      Field("physics", "{}", "Forces on the whole world.").holding<kPhysics>().affects_motion();
  Key<Group> camera = Field("camera", "{}", "What part of the world the picture shows.")
                          .holding<kCamera>(kCamera.follow);
  Key<Group> view = Field("view", "{}", "How the picture fits a window.").holding<kView>();
  Key<NamedGroups> actions =
      Field("actions", "",
            "The scene's own actions, and other bindings for `left`, `right`, `jump` and "
            "`grab`.")
          .holding<kAction>(kAction.keys)
          .affects_motion();
  Key<std::string> corridor =
      Field("corridor", "",
            "The one that is active at first. By default, the first that a level names.")
          .affects_motion();
  Key<NamedGroups> textures = Field("textures", "", "Images by name: a file's name, or a map.")
                                  .holding<kTextureEntry>(kTextureEntry.file);
  Key<Node> define = Field("define", "", "Not read: a place for YAML anchors that objects share.");
  Key<Node> objects = Field("objects", "", "A list of things, drawn in order.").needed();
  Key<Node> tests = Field("tests", "", "What `tendril test` checks.");
} kScene;

}  // namespace tendril::sim
