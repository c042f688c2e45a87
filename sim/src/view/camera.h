#pragma once

#include "sim/src/model/pose_data.h"

namespace tendril::sim {

// The scene's own camera, at one tick. Its screen runs from (0, 0) to the scene's size; a view
// with slack shows more or less of it to each side.
class Camera {
 public:
  Camera(const PoseData& pose, double view_width_px);

  // From the plane at `depth` to the screen.
  Transform to_screen(double depth) const;

 private:
  Point middle_;  // of the screen
  Point at_;
  double zoom_ = 1;
};

// The point at the object's depth that the scene's own view shows over that point of the world.
Point at_depth_of(const ObjectAtTick& now, Point in_world);
// How far a pointer is from the object as drawn, in world pixels, if it can take it.
std::optional<double> pointer_distance(const ObjectAtTick& now, Point in_world);

}  // namespace tendril::sim
