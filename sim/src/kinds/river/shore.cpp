#include "sim/src/kinds/river/shore.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

Texture profile_of(Color color, bool on_transparency) {
  constexpr int kTexels = 128;
  Image image({1, kTexels});
  for (int y = 0; y < kTexels; ++y) {
    const double x = 2.0 * y / (kTexels - 1) - 1;
    image.at(0, y) = Glow::dimmed(color, (1 - x * x) * (1 - x * x) * (1 - x * x), on_transparency);
  }
  return Texture(image);
}

}  // namespace

const Fields& shore_fields() {
  using enum FieldType;
  static const Table banks(
      "a pair of banks",
      {{
          Field("texture", kTexture, "banks",
                "It spans both banks and is transparent in the middle; the water ends 1/6 of the "
                "way in from its top and its bottom."),
          Field("period", kNumber, "", "One repeat of it. By default it keeps its proportions.")
              .in("px", 1)
              .usually(32, 1024),
          Field("tint", kColor, "white", "Multiplies its colours."),
      }});
  static const Table glow(
      "a glow",
      {{
          Field("color", kColor, "'#f2600c'", "Of the light."),
          Field("strength", kNumber, "0.8", "Its opacity at the top of a pulse.").in("", 0, 1),
          Field("spread", kNumber, "3", "Its width, in widths of the water.")
              .in("", 1, 20)
              .usually(1, 8),
          Field("pulse", kNumber, "0", "How fast it pulses.").in("Hz", 0, 30).usually(0, 3),
          Field("dip", kNumber, "0.35", "The share of its strength that a pulse takes.")
              .in("", 0, 1),
          Field("inside", kNumber, "0.28", "The share that falls on the water itself.")
              .in("", 0, 1),
      }});
  static const Fields fields{
      Field("banks", kGroup, "", "Stones over its edges, 1.5 times as wide.")
          .holding(banks, "texture"),
      Field("glow", kGroup, "", "Light added around it.").holding(glow, "color"),
  };
  return fields;
}

std::optional<Texture> water_texture(Settings& settings, Workshop& workshop) {
  if (settings.choose({"color", "texture"}) == "color") return std::nullopt;
  settings.assume("texture", "water");
  return workshop.textures().get(settings, "texture");
}

std::optional<Texture> banks_texture(const Settings& settings, Workshop& workshop) {
  const auto banks = settings.group("banks");
  if (!banks) return std::nullopt;
  return workshop.textures().get(*banks, "texture");
}

LongRibbon bank_ribbon(const Settings& now, const Texture& texture, std::vector<Rib> ribs,
                       bool is_loop, std::span<const double> widths_px, RibbonStyle style) {
  const Settings banks = *now.group("banks");
  const Color tint = banks.color("tint");
  for (Rib& rib : ribs) rib.color = tinted(rib.color, tint);
  // Round a corner the centre line hardly advances, which would smear the stones outside it.
  for (std::size_t i = 1; i < ribs.size(); ++i) {
    const double step_px = distance(ribs[i - 1].centre, ribs[i].centre);
    const double swing_px = distance(ribs[i - 1].normal, ribs[i].normal) *
                            style.lanes.back().across * ribs[i].half_width;
    ribs[i].along_px =
        ribs[i - 1].along_px + std::max(step_px, 0.7 * (step_px + std::abs(swing_px)));
  }
  style.period_px = banks.has("period") ? banks.number("period")
                                        : kBanksSpread * natural_period_px(texture, widths_px);
  if (is_loop) style.period_px = looped_period_px(ribs, style.period_px);
  return {std::move(ribs), std::move(style)};
}

bool shore_changes(const Settings& settings) {
  const auto banks = settings.group("banks");
  const auto glow = settings.group("glow");
  return (banks && banks->any_animated({"period", "tint"})) ||
         (glow && glow->any_animated({"color", "spread", "inside"}));
}

void draw_ribbons(const Frame& frame, std::span<const LongRibbon> ribbons,
                  const std::optional<MeshTexture>& texture) {
  for (const LongRibbon& ribbon : ribbons) {
    if (auto mesh = ribbon.within(frame.visible)) frame.canvas.draw_mesh(std::move(mesh), texture);
  }
}

Glow::Glow(const Settings& settings) {
  const auto glow = settings.group("glow");
  if (!glow || glow->animated("color")) return;
  profiles_ = {profile_of(glow->color("color"), false), profile_of(glow->color("color"), true)};
}

void Glow::begin(const Frame& frame, std::span<const LongRibbon> ribbons) const {
  const Settings glow = *frame.settings.group("glow");
  const double pulse = 1 - glow.number("dip") * (1 - wave(glow.travel("pulse") + 0.25)) / 2;
  Canvas& canvas = frame.canvas;
  canvas.set_alpha(canvas.alpha() * glow.number("strength") * pulse * glow.color("color").a / 255);
  canvas.begin_layer();
  canvas.set_composite(Composite::kLighten);
  draw_ribbons(frame, ribbons, MeshTexture{profile(frame)});
  canvas.set_composite(Composite::kSourceOver);
}

Texture Glow::profile(const Frame& frame) const {
  if (!profiles_.empty()) return profiles_[frame.on_transparency ? 1 : 0];
  return profile_of(frame.settings.group("glow")->color("color"), frame.on_transparency);
}

Color Glow::dimmed(Color color, double share, bool on_transparency) {
  return on_transparency ? faded(opaque(color), share) : lit(opaque(color), share);
}

}  // namespace tendril::sim
