// The geometry of a river and its branches. It does not change as the river flows.

#pragma once

#include <optional>
#include <vector>

#include "sim/src/fields/settings.h"
#include "sim/src/geometry/ribbon.h"

namespace tendril::sim {

// Each list has one ribbon for each channel, or none. Branches come before what they join.
struct Channels {
  struct Flow {
    std::optional<std::size_t> branch;
    double period_px = 0;
    double length_px = 0;
  };

  struct Light {
    std::vector<LongRibbon> glow;
    // Dims the glow over the water: painted over it on black, and rubbed out of it on transparency.
    std::vector<LongRibbon> shade;
  };

  std::vector<Point> centre_line;  // of the river's own path
  std::vector<Flow> flows;
  std::vector<LongRibbon> water;
  std::vector<LongRibbon> banks;
  // The middle of the water again, with soft edges, wherever channels or the arms of a bend meet.
  // It covers the banks and the edges that would cross the water there.
  std::vector<LongRibbon> cores;
  Light on_black;
  Light on_transparency;
  bool overlaps = false;
};

Channels dig_channels(const Settings& now, const std::optional<Texture>& water,
                      const std::optional<Texture>& banks);

// Whether `dig_channels` gives something else at other times.
bool channels_change(const Settings& settings);

}  // namespace tendril::sim
