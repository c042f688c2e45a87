#pragma once

#include <vector>

#include "sim/src/view/camera.h"
#include "sim/src/view/layout.h"

namespace tendril::sim {

// Where objects lie in one viewer's picture of a pose: at a depth before the camera, or in the UI.
class Planes {
 public:
  // Throws InputError, as `lay_out` does.
  Planes(const PoseData& pose, const View& view)
      : layout_(lay_out(pose.data(), view)), camera_(pose, layout_.view_width_px) {}

  const Layout& layout() const { return layout_; }
  Transform depth_to_picture(double depth) const {
    return layout_.to_picture * camera_.to_screen(depth);
  }
  // From the object's own space.
  Transform to_picture(const ObjectAtTick& now) const;
  // The part of that space that shows.
  Bounds visible(const ObjectAtTick& now) const;
  // The part of the camera's screen that shows.
  Bounds visible_screen() const;
  Bounds visible_picture() const;

 private:
  Layout layout_;
  Camera camera_;
};

// The scene's order, but with the UI last.
std::vector<ObjectIndex> drawing_order(const SceneData& scene);

}  // namespace tendril::sim
