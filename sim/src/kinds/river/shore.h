// What rivers and lakes have in common: banks that hide their edge, and a glow.

#pragma once

#include <optional>
#include <span>

#include "sim/src/geometry/ribbon.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {

inline constexpr struct BanksKeys {
  static constexpr std::string_view kNoun = "a pair of banks";
  Key<TextureName> texture =
      Field("texture", "banks",
            "It spans both banks and is transparent in the middle; the water ends 1/6 of the "
            "way in from its top and its bottom.");
  Key<double> period = Field("period", "", "One repeat of it. By default it keeps its proportions.")
                           .in("px", 1)
                           .usually(32, 1024);
  Key<Color> tint = Field("tint", "white", "Multiplies its colours.");
} kBanks;

inline constexpr struct GlowKeys {
  static constexpr std::string_view kNoun = "a glow";
  Key<Color> color = Field("color", "'#f2600c'", "Of the light.");
  Key<double> strength =
      Field("strength", "0.8", "Its opacity at the top of a pulse.").in("", 0, 1);
  Key<double> spread =
      Field("spread", "3", "Its width, in widths of the water.").in("", 1, 20).usually(1, 8);
  Key<double> pulse = Field("pulse", "0", "How fast it pulses.").in("Hz", 0, 30).usually(0, 3);
  Key<double> dip =
      Field("dip", "0.35", "The share of its strength that a pulse takes.").in("", 0, 1);
  Key<double> inside =
      Field("inside", "0.28", "The share that falls on the water itself.").in("", 0, 1);
} kGlow;

inline constexpr struct ShoreKeys {
  Key<Group> banks = Field("banks", "", "Stones over its edges, 1.5 times as wide.")
                         .holding<kBanks>(kBanks.texture);
  Key<Group> glow = Field("glow", "", "Light added around it.").holding<kGlow>(kGlow.color);
} kShore;

// In half widths of the water.
inline constexpr double kBanksSpread = 1.5;

// Fills in `texture` if there is neither that nor `color`.
std::optional<Texture> water_texture(Settings& settings, const Key<Color>& color,
                                     const Key<TextureName>& texture, BuildContext& build);
std::optional<Texture> banks_texture(const Settings& settings, BuildContext& build);

// Fills in the period of `style`.
LongRibbon bank_ribbon(const Settings& now, const Texture& texture, std::vector<Rib> ribs,
                       bool is_loop, std::span<const double> widths_px, RibbonStyle style);

// Whether anything that shapes or colours the ribbons of the banks or the glow is animated.
bool shore_changes(const Settings& settings);

void draw_ribbons(const DrawContext& context, std::span<const LongRibbon> ribbons,
                  const std::optional<MeshTexture>& texture = {});

// Ribbons of light, drawn as opaque colour on black. Where they overlap the lighter wins, so a
// fork or a tight bend does not burn. The result is then added to the picture.
//
// That black would show in a picture without a background, so there the light fades by its alpha.
class Glow {
 public:
  explicit Glow(const Settings& settings);

  // Leaves a layer open, for the caller to dim over the water and to end.
  void begin(const DrawContext& context, std::span<const LongRibbon> ribbons) const;
  // The light across a ribbon.
  Texture profile(const DrawContext& context) const;
  // A share of `color`'s light.
  static Color dimmed(Color color, double share, bool on_transparency);

 private:
  std::vector<Texture> profiles_;  // on black and on transparency, unless the colour is animated
};

}  // namespace tendril::sim
