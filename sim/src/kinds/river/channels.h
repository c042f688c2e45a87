// The geometry of a river and its branches. It does not change as the river flows.

#pragma once

#include <optional>
#include <vector>

#include "sim/src/fields/settings.h"
#include "sim/src/geometry/ribbon.h"

namespace tendril::sim {

inline constexpr Option<Wrap> kWraps[] = {
    {"clamp", Wrap::kClamp}, {"repeat", Wrap::kRepeat}, {"mirror", Wrap::kMirror}};

inline constexpr struct BranchKeys {
  static constexpr std::string_view kNoun = "a branch";
  Key<Path> path =
      Field("path", "", "Its centre line. An end inside another channel joins it.").needed();
  Key<Numbers> width =
      Field("width", "", "By default the river's.").in("px", 0, 1e4).usually(0, 300);
  Key<double> flow = Field("flow", "", "By default the river's.").in("px/s").usually(-300, 300);
} kBranch;

inline constexpr struct RiverKeys {
  Key<Path> path = Field("path", "", "Its centre line. A closed one is a loop.").needed();
  Key<Numbers> width = Field("width", "64", "From start to end.").in("px", 0, 1e4).usually(0, 300);
  Key<int> quality = Field("quality", "24", "Steps for each curve.").in("", 1, 1024).usually(1, 64);
  Key<Color> color = Field("color", "", "A plain ribbon, in place of a texture.");
  Key<TextureName> texture = Field("texture", "", "Its x runs along the path. By default `water`.");
  Key<double> period =
      Field("period", "",
            "One repeat of it. By default it keeps its proportions, or with `clamp` "
            "spans the path.")
          .in("px", 1)
          .usually(16, 1024);
  Choice<kWraps> wrap = Field("wrap", "repeat", "What follows the first repeat.");
  Key<double> flow = Field("flow", "", "Towards the path's end. By default 40, or with `clamp` 0.")
                         .in("px/s")
                         .usually(-300, 300);
  Key<Numbers> fade =
      Field("fade", "0", "It fades out over this length at its ends; or [start, end].")
          .in("px", 0)
          .usually(0, 300);
  Key<Groups> branches = Field("branches", "", "Channels that fork from it or join it.")
                             .holding<kBranch>(kBranch.path);
} kRiver;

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
