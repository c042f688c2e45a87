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
class Glow {
 public:
  explicit Glow(const Settings& settings);

  // Leaves a layer open, for the caller to draw `over_water` in and to end.
  void begin(const Frame& frame, std::span<const LongRibbon> ribbons) const;
  // The light across a ribbon.
  Texture profile(const Settings& now) const;
  // Its own source would be washed out by all of the light.
  static Color over_water(const Settings& now);

 private:
  std::optional<Texture> profile_;  // unless the colour is animated
};

}  // namespace tendril::sim
