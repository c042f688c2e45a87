#pragma once

#include "sim/src/kinds/hydra/creature.h"
#include "sim/src/model/kind.h"

namespace tendril::sim::hydra {

inline constexpr std::string_view kShapeFiles = ".svg .ttf .otf";

inline constexpr struct LibraryEntryKeys {
  static constexpr std::string_view kNoun = "a shape of the library";
  Key<std::string> shape =
      Field("shape", "",
            "As a hydra's `shape`. A font's file gives its capitals and digits, and `drawings` "
            "all the built-in ones.")
          .naming_file(kShapeFiles)
          .needed();
} kLibraryEntry;

inline constexpr struct AutopilotKeys {
  static constexpr std::string_view kNoun = "an autopilot";
  Key<double> pause = Field("pause", "0.3", "After a limb has grown, before it looks for the next.")
                          .in("s", 0, 3600)
                          .usually(0, 3)
                          .constant();
  Key<int> generations =
      Field("generations", "8", "After so many it draws in altogether and starts again.")
          .in("", 1, 500)
          .usually(1, 30)
          .constant();
} kAutopilot;

inline constexpr struct HydraKeys {
  Key<std::string> shape =
      Field("shape", "",
            "What it starts as: SVG path data, the name of a built-in drawing, one "
            "character, or an SVG or font file. By default, one from `library`.")
          .naming_file(kShapeFiles)
          .affects_motion();
  Key<Point> at =
      Field("at", "", "Added to path data; the centre of any other shape, by default the scene's.")
          .in("px")
          .affects_motion();
  Key<double> size =
      Field("size", "",
            "The shape's longer side. By default path data keeps its own, and the rest "
            "take 60% of the scene's shorter side.")
          .in("px", 8, 2e4)
          .usually(50, 700)
          .constant()
          .affects_motion();
  Key<Groups> library =
      Field("library", "", "What may grow. By default, the built-in drawings and a few letters.")
          .holding<kLibraryEntry>(kLibraryEntry.shape)
          .affects_motion();
  Key<std::string> font =
      Field("font", "", "A TrueType or OpenType file for characters. By default DejaVu Sans Bold.")
          .naming_file()
          .affects_motion();
  Key<double> sprout_size =
      Field("sprout_size", "",
            "The longer side of what grows, unless the stump is thin or space is short. "
            "By default 60% of `size`.")
          .in("px", 8, 2e4)
          .usually(30, 400)
          .constant()
          .affects_motion();
  Key<double> speed = Field("speed", "1", "At 1 a piece draws in for 0.9 s and grows for 1.2 s.")
                          .in("", 0.01, 100)
                          .usually(0.2, 3)
                          .constant()
                          .affects_motion();
  Key<Group> autopilot =
      Field("auto", "", "It plays by itself, from the scene's seed, and gives way to a person.")
          .holding<kAutopilot>()
          .affects_motion();
  Key<Color> color = Field("color", "'#f4d9a6'", "Of the silhouette.");
  Key<Color> highlight = Field("highlight", "'#f2600c'", "Of a piece that a click would pick.");
  Key<Color> line = Field("line", "'#5cc8ff'", "Of the dashed line.");
  Key<Color> seams = Field("seams", "", "Marks the cuts, which otherwise do not show.");
} kHydra;

// Loads the shapes that a hydra's settings name, and fills in its `at` and its sizes. Throws
// InputError.
Genome read_genome(Settings& settings, BuildContext& build);

// Changes when a file that it was read from gives other shapes.
std::uint64_t digest_of(const Genome& genome);

}  // namespace tendril::sim::hydra
