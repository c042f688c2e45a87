#pragma once

#include <tendril/raster/geometry.h>

#include <string>
#include <variant>
#include <vector>

namespace tendril {

struct PointerInput {
  // kCancel lets go as kUp does, but is no click and ends no stroke.
  enum class Phase { kDown, kMove, kUp, kDouble, kCancel };

  Phase phase = Phase::kMove;
  Point at_world_px;  // not read if it lifts
  int pointer = 0;    // tells fingers and viewers apart

  bool lifts() const { return phase == Phase::kUp || phase == Phase::kCancel; }
  bool operator==(const PointerInput&) const = default;
};

struct KeyInput {
  bool down = true;
  std::string code;  // as KeyboardEvent.code

  bool operator==(const KeyInput&) const = default;
};

struct ActionInput {
  std::string name;
  double value = 0;  // 0 to 1; holds until changed

  bool operator==(const ActionInput&) const = default;
};

// Changes a setting that can be animated, until it is changed again.
struct SetInput {
  std::string path;  // as for --set: "hero.at", "vine.glow.strength", "scene.camera.zoom"
  // A point has two. A colour has four, from 0 to 255. One item stands for each of a list's.
  std::vector<double> numbers;

  bool operator==(const SetInput&) const = default;
};

using Input = std::variant<PointerInput, KeyInput, ActionInput, SetInput>;

}  // namespace tendril
