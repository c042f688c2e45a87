// How a scene's screen and its UI lie in one viewer's picture.

#pragma once

#include "sim/src/model/scene_data.h"
#include "sim/src/view/view.h"

namespace tendril::sim {

struct Layout {
  PixelSize size;
  double view_width_px = 0;  // of the camera's screen
  Transform to_picture;      // from that screen
  // The picture's pixels for one of a UI piece's.
  double scaled_ui = 1;
  double fixed_ui = 1;

  // From the coordinates of a piece, whose `ui` settings these are.
  Transform ui_to_picture(const Settings& ui) const;
};

// Throws InputError for a picture past the limits.
Layout lay_out(const SceneData& scene, const View& view);

}  // namespace tendril::sim
