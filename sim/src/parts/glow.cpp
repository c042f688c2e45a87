#include "sim/src/parts/glow.h"

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {
namespace {

Texture profile_of(Color color, bool on_transparency) {
  constexpr int kTexels = 128;
  Image image({1, kTexels});
  for (int y = 0; y < kTexels; ++y) {
    const double x = 2.0 * y / (kTexels - 1) - 1;
    image.at(0, y) = Glow::dimmed(color, Glow::share_at(x), on_transparency);
  }
  return Texture(image);
}

}  // namespace

Glow::Glow(Settings& settings, BuildContext& build) {
  build.loop().fit_speed(settings, kGlowing, kGlow.pulse, 1);
  const auto glow = settings.get(kGlowing);
  if (!glow || glow->animated(kGlow.color)) return;
  profiles_ = {profile_of(glow->get(kGlow.color), false), profile_of(glow->get(kGlow.color), true)};
}

void Glow::begin(const DrawContext& context,
                 const std::function<void(const MeshTexture&)>& draw) const {
  const Settings glow = *context.settings.get(kGlowing);
  const double pulse = 1 - glow.get(kGlow.dip) * (1 - wave(glow.travel(kGlow.pulse) + 0.25)) / 2;
  Canvas& canvas = context.canvas;
  canvas.set_alpha(canvas.alpha() * glow.get(kGlow.strength) * pulse * glow.get(kGlow.color).a /
                   255);
  canvas.begin_layer();
  canvas.set_composite(Composite::kLighten);
  draw(MeshTexture{profile(context)});
  canvas.set_composite(Composite::kSourceOver);
}

Texture Glow::profile(const DrawContext& context) const {
  if (!profiles_.empty()) return profiles_[context.on_transparency ? 1 : 0];
  return profile_of(context.settings.get(kGlowing)->get(kGlow.color), context.on_transparency);
}

Color Glow::dimmed(Color color, double share, bool on_transparency) {
  return on_transparency ? faded(opaque(color), share) : lit(opaque(color), share);
}

}  // namespace tendril::sim
