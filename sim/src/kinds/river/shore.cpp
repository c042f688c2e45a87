#include "sim/src/kinds/river/shore.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {

std::optional<Texture> water_texture(Settings& settings, const Key<Color>& color,
                                     const Key<TextureName>& texture, BuildContext& build) {
  settings.choose({color, texture});
  if (settings.has(color)) return std::nullopt;
  settings.assume(texture, "water");
  return build.textures().get(settings, texture);
}

std::optional<Texture> banks_texture(const Settings& settings, BuildContext& build) {
  const auto banks = settings.get(kShore.banks);
  if (!banks) return std::nullopt;
  return build.textures().get(*banks, kBanks.texture);
}

void prepare_reflection(Settings& settings, BuildContext& build) {
  // Each draws the scene again.
  static constexpr SceneLimit kLimit{32, "the scene is past the limit of 32 reflections"};
  if (settings.has(kShore.reflect)) build.reserve(kLimit, 1, settings, kShore.reflect);
  build.loop().fit_speed(settings, kShore.reflect, kReflect.rate, 1);
}

std::optional<Mirror> mirror_of(const Settings& now, const Bounds& water) {
  const Group reflect = now.get(kShore.reflect);
  if (!reflect || reflect->get(kReflect.strength) == 0) return std::nullopt;
  return Mirror{water,
                reflect->has(kReflect.line) ? reflect->get(kReflect.line) : water.low.y,
                reflect->get(kReflect.strength),
                reflect->get(kReflect.ripple),
                reflect->get(kReflect.wavelength),
                wrapped(reflect->travel(kReflect.rate), 1)};
}

LongRibbon bank_ribbon(const Settings& now, const Texture& texture, std::vector<Rib> ribs,
                       bool is_loop, std::span<const double> widths_px, RibbonStyle style) {
  const Settings banks = *now.get(kShore.banks);
  const Color tint = banks.get(kBanks.tint);
  for (Rib& rib : ribs) rib.color = tinted(rib.color, tint);
  // Round a corner the centre line hardly advances, which would smear the stones outside it.
  for (std::size_t i = 1; i < ribs.size(); ++i) {
    const double step_px = distance(ribs[i - 1].centre, ribs[i].centre);
    const double swing_px = distance(ribs[i - 1].normal, ribs[i].normal) *
                            style.lanes.back().across * ribs[i].half_width;
    ribs[i].along_px =
        ribs[i - 1].along_px + std::max(step_px, 0.7 * (step_px + std::abs(swing_px)));
  }
  style.period_px = banks.has(kBanks.period) ? banks.get(kBanks.period)
                                             : kBanksSpread * natural_period_px(texture, widths_px);
  if (is_loop) style.period_px = looped_period_px(ribs, style.period_px);
  return {std::move(ribs), std::move(style)};
}

bool shore_changes(const Settings& settings) {
  const auto banks = settings.get(kShore.banks);
  const auto glow = settings.get(kShore.glow);
  return (banks && banks->any_animated(kBanks.period, kBanks.tint)) ||
         (glow && glow->any_animated(kGlow.color, kGlow.spread, kGlow.inside));
}

void draw_ribbons(const DrawContext& context, std::span<const LongRibbon> ribbons,
                  const std::optional<MeshTexture>& texture) {
  for (const LongRibbon& ribbon : ribbons) {
    if (auto mesh = ribbon.within(context.visible))
      context.canvas.draw_mesh(std::move(mesh), texture);
  }
}

}  // namespace tendril::sim
