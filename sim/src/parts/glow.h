#pragma once

#include <functional>
#include <vector>

#include "sim/src/model/kind.h"

namespace tendril::sim {

inline constexpr struct GlowKeys {
  static constexpr std::string_view kNoun = "a glow";
  Key<Color> color = Field("color", "'#f2600c'", "Of the light.");
  Key<double> strength =
      Field("strength", "0.8", "Its opacity at the top of a pulse.").in("", 0, 1);
  Key<double> spread =
      Field("spread", "3", "Its width, in widths of what glows.").in("", 1, 20).usually(1, 8);
  Key<double> pulse = Field("pulse", "0", "How fast it pulses.").in("Hz", 0, 30).usually(0, 3);
  Key<double> dip =
      Field("dip", "0.35", "The share of its strength that a pulse takes.").in("", 0, 1);
  Key<double> inside =
      Field("inside", "0.28", "The share that falls on the thing itself.").in("", 0, 1);
} kGlow;

inline constexpr Key<Group> kGlowing =
    Field("glow", "", "Light added around it.").holding<kGlow>(kGlow.color);

// Ribbons of light, drawn as opaque colour on black. Where they overlap the lighter wins, so a
// fork or a tight bend does not burn. The result is then added to the picture.
//
// That black would show in a picture without a background, so there the light fades by its alpha.
class Glow {
 public:
  Glow(Settings& settings, BuildContext& build);

  // Has the ribbons drawn with that texture across them. Leaves a layer open, for the caller to dim
  // over the thing itself and to end.
  void begin(const DrawContext& context, const std::function<void(const MeshTexture&)>& draw) const;
  // The light across a ribbon.
  Texture profile(const DrawContext& context) const;
  // How much of the light there is at `x`, which is 0 on a ribbon's centre line and 1 at its edge.
  static double share_at(double x) { return (1 - x * x) * (1 - x * x) * (1 - x * x); }
  // A share of `color`'s light.
  static Color dimmed(Color color, double share, bool on_transparency);

 private:
  std::vector<Texture> profiles_;  // on black and on transparency, unless the colour is animated
};

}  // namespace tendril::sim
