#pragma once

#include <tendril/raster/color.h>
#include <tendril/sim/world.h>

#include <optional>
#include <string>
#include <vector>

namespace tendril::sim {

// How one viewer looks at a world. It never affects a step.
struct View {
  std::optional<PixelSize> window;  // fit the picture to this, within the scene's slack
  bool second_shape = false;        // the scene's `view.second`, in place of its own
  double scale = 1;                 // multiplies the picture's size
  double zoom = 1;                  // about the picture's centre, keeping its size
  Point pan_px;                     // moves that centre, in the scene's pixels
  std::vector<std::string> only;    // these objects alone, on transparency
  bool show_physics = false;        // an overlay of bodies and joints
  // A colour under everything. With one, even a clear one, light is drawn as on an opaque picture.
  std::optional<Color> backdrop;

  bool operator==(const View&) const = default;
};

// Every item of the list names its object. Throws InputError for an unknown id in `only`, or a
// picture past the limits.
DisplayList draw_frame(const Pose& pose, const View& view = {});

// From world pixels to the pixels of that frame.
Transform world_to_picture(const Pose& pose, const View& view);

// The `window` that fits a picture to `room` with at most one pixel for each of the scene's. None
// if the picture needs no fitting.
std::optional<PixelSize> window_without_enlarging(const Scene& scene, PixelSize room,
                                                  bool second_shape);

struct ButtonArea {
  std::string action;
  PixelRect area;

  bool operator==(const ButtonArea&) const = default;
};

// The buttons that show in that frame, the topmost last.
std::vector<ButtonArea> buttons_in(const Pose& pose, const View& view);

}  // namespace tendril::sim
