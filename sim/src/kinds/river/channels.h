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

  std::vector<Point> centre_line;  // of the river's own path
  std::vector<Flow> flows;
  std::vector<LongRibbon> water;
  std::vector<LongRibbon> banks;
  // The middle of the water again, with soft edges, wherever channels or the arms of a bend meet.
  // It covers the banks and the edges that would cross the water there.
  std::vector<LongRibbon> cores;
  std::vector<LongRibbon> glow;
  std::vector<LongRibbon> shade;  // dims the glow over the water
  bool overlaps = false;
};

Channels dig_channels(const Settings& now, const std::optional<Texture>& water,
                      const std::optional<Texture>& banks);

// Whether `dig_channels` gives something else at other times.
bool channels_change(const Settings& settings);

}  // namespace tendril::sim
