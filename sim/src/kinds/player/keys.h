#pragma once

#include "sim/src/parts/sheet.h"

namespace tendril::sim {

constexpr Field frames_field(std::string_view key, std::string_view fallback,
                             std::string_view help) {
  return Field(key, fallback, help).in("", 0, 65535).usually(0, 64).constant();
}

inline constexpr struct CostumeKeys {
  static constexpr std::string_view kNoun = "a player's sprite";
  Key<TextureName> texture = Field("texture", "", "An image or a sheet, facing right.").needed();
  Key<Point> grid = kGrid;
  Key<int> spacing = kSpacing;
  Key<int> margin = kMargin;
  Key<Point> size =
      Field("size", "", "By default it is as tall as the player. Their feet are level.")
          .in("px", 0);
  Key<bool> smooth = Field("smooth", "true", "Off keeps pixel art sharp.");
  Key<double> rate = Field("rate", "10", "Frames a second; for `run`, at full speed.")
                         .in("Hz", 0, 1000)
                         .usually(0, 60)
                         .constant();
  Key<Numbers> stand =
      frames_field("stand", "0", "The frames for standing, counted in reading order from 0.");
  Key<Numbers> run = frames_field("run", "", "For walking and running. By default `stand`.");
  Key<Numbers> jump = frames_field("jump", "", "For rising. By default `stand`.");
  Key<Numbers> fall = frames_field("fall", "", "For falling. By default `jump`.");
  Key<Numbers> hang = frames_field("hang", "", "For holding a rope. By default `jump` and `fall`.");
} kCostume;

inline constexpr struct PlayerKeys {
  Key<Point> at = Field("at", "[0, 0]", "Its centre.").in("px").constant().affects_motion();
  Key<Point> size = Field("size", "[28, 40]", "Of the box that collides.")
                        .in("px", 2, 1e4)
                        .usually(8, 160)
                        .constant()
                        .affects_motion();
  Key<double> speed = Field("speed", "260", "At a run. A stick that is half over gives half.")
                          .in("px/s", 0)
                          .usually(0, 800)
                          .affects_motion();
  Key<double> jump =
      Field("jump", "110", "How high it jumps.").in("px", 0, 1e5).usually(0, 400).affects_motion();
  Key<double> reach = Field("reach", "36", "It can grab a rope this near to its top.")
                          .in("px", 0, 1e4)
                          .usually(0, 120)
                          .affects_motion();
  Key<double> mass = Field("mass", "1", "What bodies and ropes feel of it.")
                         .in("kg", 1e-4)
                         .usually(0.1, 20)
                         .constant()
                         .affects_motion();
  Key<Color> color = Field("color", "'#f4d9a6'", "Of its cloak.");
  Key<Color> scarf = Field("scarf", "'#e8452c'", "Of its scarf.");
  Key<Group> sprite = Field("sprite", "", "A picture to wear, in place of its own look.")
                          .holding<kCostume>(kCostume.texture);
} kPlayer;

}  // namespace tendril::sim
