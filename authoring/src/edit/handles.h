// An object's points as things to drag in the picture. "The world" here is the plane of depth 1:
// a point of another plane is given where it appears in that.

#pragma once

#include <tendril/sim/world.h>

#include <optional>
#include <string>
#include <vector>

#include "sim/src/view/view.h"

namespace tendril::sim {

struct Handle {
  std::string path;  // of its field, as --set takes it
  int index = 0;     // among a path's points
  Point at;          // in the world
  bool is_control = false;
  // On a body that a pointer can drag, a handle is to be held beyond `edge`, in the direction
  // `away`.
  Point edge;
  Point away;
  // How far the nearest other such body is, if one is near. The handle may reach no further.
  std::optional<double> clearance_px;

  bool operator==(const Handle&) const = default;
};

// None for an unknown id, or an object that is in another corridor.
std::vector<Handle> handles_of(const Pose& pose, const View& view, const std::string& id);

struct HandleFrame {
  Transform from_world;  // to the coordinates that the field is written in
  bool is_path = false;  // or else it is a single point
};

// Throws InputError if that field has no handle.
HandleFrame frame_of_handle(const Pose& pose, const View& view, const std::string& path);

}  // namespace tendril::sim
