#pragma once

#include <tendril/sim/world.h>

#include <optional>
#include <string>
#include <vector>

namespace tendril::sim {

// How one viewer looks at a world. It never affects a step.
struct View {
  std::optional<PixelSize> window;  // fit the picture to this, within the scene's slack
  double scale = 1;                 // multiplies the picture's size
  double zoom = 1;                  // about the picture's centre, keeping its size
  Point pan_px;                     // moves that centre, in the scene's pixels
  std::vector<std::string> only;    // these objects alone, on transparency
  bool show_physics = false;        // an overlay of bodies and joints

  bool operator==(const View&) const = default;
};

// Every item of the list names its object. Throws InputError for an unknown id in `only`, or a
// picture past the limits.
DisplayList draw_frame(const Pose& pose, const View& view = {});

// From world pixels to the pixels of that frame.
Transform world_to_picture(const Pose& pose, const View& view);

}  // namespace tendril::sim
