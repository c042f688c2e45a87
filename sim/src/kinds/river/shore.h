// What rivers and lakes have in common: banks that hide their edge, and a glow.

#pragma once

#include <optional>
#include <span>

#include "sim/src/geometry/ribbon.h"
#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// In half widths of the water.
inline constexpr double kBanksSpread = 1.5;

// `banks` and `glow`.
const Fields& shore_fields();

// Fills in `texture` if there is neither that nor `color`.
std::optional<Texture> water_texture(Settings& settings, Workshop& workshop);
std::optional<Texture> banks_texture(const Settings& settings, Workshop& workshop);

// Fills in the period of `style`.
LongRibbon bank_ribbon(const Settings& now, const Texture& texture, std::vector<Rib> ribs,
                       bool is_loop, std::span<const double> widths_px, RibbonStyle style);

// Whether anything that shapes or colours the ribbons of the banks or the glow is animated.
bool shore_changes(const Settings& settings);

void draw_ribbons(const Frame& frame, std::span<const LongRibbon> ribbons,
                  const std::optional<MeshTexture>& texture = {});

// Ribbons of light, drawn as opaque colour on black. Where they overlap the lighter wins, so a
// fork or a tight bend does not burn. The result is then added to the picture.
//
// That black would show in a picture without a background, so there the light fades by its alpha.
class Glow {
 public:
  explicit Glow(const Settings& settings);

  // Leaves a layer open, for the caller to dim over the water and to end.
  void begin(const Frame& frame, std::span<const LongRibbon> ribbons) const;
  // The light across a ribbon.
  Texture profile(const Frame& frame) const;
  // A share of `color`'s light.
  static Color dimmed(Color color, double share, bool on_transparency);

 private:
  std::vector<Texture> profiles_;  // on black and on transparency, unless the colour is animated
};

}  // namespace tendril::sim
