// What rivers and lakes have in common: banks that hide their edge, and a glow.

#pragma once

#include <optional>
#include <span>

#include "sim/src/geometry/ribbon.h"
#include "sim/src/model/kind.h"
#include "sim/src/parts/glow.h"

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

inline constexpr struct ReflectKeys {
  static constexpr std::string_view kNoun = "a reflection";
  Key<double> strength = Field("strength", "0.5", "Its opacity.").in("", 0, 1);
  Key<double> ripple =
      Field("ripple", "3", "How far the ripples shift it.").in("px", 0, 100).usually(0, 20);
  Key<double> wavelength =
      Field("wavelength", "16", "Of the ripples. They grow with the distance from the `line`.")
          .in("px", 1, 1e4)
          .usually(4, 80);
  Key<double> rate = Field("rate", "0.25", "How fast they move.").in("Hz", 0, 30).usually(0, 2);
  Key<double> line =
      Field("line", "", "The y about which it mirrors. By default, the water's top.").in("px");
} kReflect;

inline constexpr struct ShoreKeys {
  Key<Group> banks = Field("banks", "", "Stones over its edges, 1.5 times as wide.")
                         .holding<kBanks>(kBanks.texture);
  Key<Group> glow = kGlowing;
  Key<Group> reflect = Field("reflect", "", "It mirrors what is drawn before it.")
                           .holding<kReflect>(kReflect.strength);
} kShore;

// In half widths of the water.
inline constexpr double kBanksSpread = 1.5;

// Fills in `texture` if there is neither that nor `color`.
std::optional<Texture> water_texture(Settings& settings, const Key<Color>& color,
                                     const Key<TextureName>& texture, BuildContext& build);
std::optional<Texture> banks_texture(const Settings& settings, BuildContext& build);

// Throws InputError past the limit on reflections.
void prepare_reflection(Settings& settings, BuildContext& build);
std::optional<Mirror> mirror_of(const Settings& now, const Bounds& water);

// Fills in the period of `style`.
LongRibbon bank_ribbon(const Settings& now, const Texture& texture, std::vector<Rib> ribs,
                       bool is_loop, std::span<const double> widths_px, RibbonStyle style);

// Whether anything that shapes or colours the ribbons of the banks or the glow is animated.
bool shore_changes(const Settings& settings);

void draw_ribbons(const DrawContext& context, std::span<const LongRibbon> ribbons,
                  const std::optional<MeshTexture>& texture = {});

}  // namespace tendril::sim
