// Keys that the loader and the view read of a kind that holds other objects.

#pragma once

#include "sim/src/model/object_keys.h"
#include "sim/src/model/scene_keys.h"

namespace tendril::sim {

inline constexpr int kMaxObjects = 20'000;
inline constexpr double kLeastScale = 0.001;
inline constexpr double kMostScale = 1000;

inline constexpr struct CopiesKeys {
  static constexpr std::string_view kNoun = "a layout of copies";
  Key<int> count = Field("count", "", "How many. They are `ID/0`, `ID/1` and so on.")
                       .in("", 0, kMaxObjects)
                       .usually(0, 50)
                       .needed()
                       .constant();
  Key<Point> step = Field("step", "", "From each to the next.").in("px").constant();
  Key<Path> along = Field("along", "", "A line to space them evenly along, from end to end.");
  Key<bool> turn = Field("turn", "false", "Each one's +x points along that line.");
  Key<Rect> in = Field("in", "", "A rectangle to scatter them in.").in("px").constant();
} kCopies;

inline constexpr struct GroupingKeys {
  Key<Node> objects = Field("objects", "", "What is in it, in its own coordinates.");
  Key<std::string> file =
      Field("file", "", "A scene whose objects, textures and actions it takes instead.")
          .naming_file()
          .affects_motion();
  Key<Node> set =
      Field("set", "", "Changes to what is in it, as `--set` makes: `{ head.color: teal }`.");
  Key<Point> at = Field("at", "[0, 0]", "Where its own [0, 0] is.").in("px").affects_motion();
  Key<double> angle =
      Field("angle", "0", "Turns it about `at`.").in("degrees").usually(-180, 180).affects_motion();
  Key<double> scale = Field("scale", "1", "Of every length in it. Masses stay as they are.")
                          .in("", kLeastScale, kMostScale)
                          .usually(0.1, 3)
                          .constant()
                          .affects_motion();
  Key<bool> mirror = Field("mirror", "false", "Swaps its left and right.").affects_motion();
  Key<double> depth = Field(kDepth).explained("Multiplies the `depth` of all that is in it.");
  Key<Group> copies = Field("copies", "", "Repeats what is in it.")
                          .holding<kCopies>(kCopies.count)
                          .affects_motion();
  Key<std::int64_t> seed =
      Field("seed", "", "Those in it move and vary as in a scene of this seed, whatever its id.")
          .in("", -9e15, 9e15)
          .usually(0, 100)
          .constant()
          .affects_motion();
  Key<Point> size =
      Field("size", "", "What those in it take for the scene's size. By default the file's.")
          .in("px", 1, 16384)
          .constant()
          .affects_motion();
  Key<NamedGroups> textures =
      Field(kScene.textures).explained("As the scene's, for those in it. They amend the file's.");
  Key<std::int64_t> texture_seed =
      Field("texture_seed", "", "Of the built-in textures in it. By default the file's `seed`.")
          .in("", -9e15, 9e15)
          .usually(0, 100)
          .constant();
} kGrouping;

}  // namespace tendril::sim
