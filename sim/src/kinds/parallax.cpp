#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/tinted_texture.h"

namespace tendril::sim {
namespace {

enum class Axes { kX, kY, kBoth };

constexpr Option<Axes> kAxesOptions[] = {{"x", Axes::kX}, {"y", Axes::kY}, {"both", Axes::kBoth}};

constexpr struct ParallaxKeys {
  Key<TextureName> texture = Field("texture", "ridges", "The image.");
  Key<Point> at = Field("at", "[0, 0]", "Its top left.").in("px");
  Key<double> speed = Field("speed", "0", "How fast the offset grows, moving the picture left.")
                          .in("px/s")
                          .usually(-200, 200);
  Key<double> angle =
      Field("angle", "0", "Which way the offset grows.").in("degrees").usually(-180, 180);
  Key<double> depth = Field(kDepth).by_default("0");
  Key<Color> tint = kTint;
  Choice<kAxesOptions> repeat = Field("repeat", "x", "Which ways it fills the view.");
  Key<double> scale =
      Field("scale", "1", "The size of one texel.").in("px", 0.01, 100).usually(0.25, 4);
} kParallax;

class Parallax : public Object {
 public:
  Parallax(Settings& settings, BuildContext& build)
      : texture_(build.textures().get(settings, kParallax.texture, baked_tint(settings))) {
    if (build.loop().wanted()) fit_scroll(settings, build.loop());
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const Axes repeat = now.get(kParallax.repeat);
    const double scale = now.get(kParallax.scale);
    const Point at = now.get(kParallax.at);
    const Point tile = Point{1.0 * texture_.width(), 1.0 * texture_.height()} * scale;
    Bounds area = context.visible;
    if (repeat == Axes::kX) std::tie(area.low.y, area.high.y) = std::pair(at.y, at.y + tile.y);
    if (repeat == Axes::kY) std::tie(area.low.x, area.high.x) = std::pair(at.x, at.x + tile.x);
    if (!area.touches(context.visible)) return;

    // A band that does not scroll across itself must not blend one of its edges with the other.
    const Point offset = offset_texels(now);
    const bool wraps_x = repeat != Axes::kY || offset.x != 0;
    const bool wraps_y = repeat != Axes::kX || offset.y != 0;
    const Point origin = at - offset * scale;
    const bool on_whole_pixels =
        is_aligned(context.canvas.current_transform(), area, scale, repeat);
    if (now.animated(kParallax.tint) || (!(wraps_x && wraps_y) && !on_whole_pixels)) {
      const auto uv = [&](Point p) { return Point{(p.x - at.x) / tile.x, (p.y - at.y) / tile.y}; };
      const Color tint = now.animated(kParallax.tint) ? now.get(kParallax.tint) : kWhite;
      Mesh quad = tinted_quad(area, {uv(area.low), uv(area.high)}, tint);
      if (tint == kWhite) quad.colors.clear();
      context.canvas.draw_mesh(std::move(quad), MeshTexture{texture_,
                                                            wraps_x ? Wrap::kRepeat : Wrap::kClamp,
                                                            wraps_y ? Wrap::kRepeat : Wrap::kClamp,
                                                            {offset.x / texture_.width(),
                                                             offset.y / texture_.height()}});
    } else {
      context.canvas.fill_rect(
          rect_of(area),
          Pattern{texture_, Repeat::kBoth, {scale, 0, 0, scale, origin.x, origin.y}});
    }
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  Transform placement(const ObjectAtTick& now) const override {
    return Transform::translation(now.settings.get(kParallax.at));
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("offset", offset_texels(now.settings));
  }

 private:
  // Whether the band's texels line up with the picture's pixels across it, so that no pixel is
  // filtered from both of its edges.
  static bool is_aligned(const Transform& to_picture, const Bounds& area, double scale,
                         Axes repeat) {
    const Point corner = to_picture(area.low);
    const double edge = repeat == Axes::kX ? corner.y : corner.x;
    const double texel = scale * (repeat == Axes::kX ? to_picture.d : to_picture.a);
    return to_picture.b == 0 && to_picture.c == 0 && texel == 1 && edge == std::floor(edge);
  }

  // It must move by whole tiles both ways, so a slanting one is also turned.
  void fit_scroll(Settings& settings, const LoopFitter& loop) const {
    const Point tile =
        Point{1.0 * texture_.width(), 1.0 * texture_.height()} * settings.get(kParallax.scale);
    const Point way = direction(settings.get(kParallax.angle));
    const double travel_px = std::abs(settings.at(loop.seconds()).travel(kParallax.speed));
    if (travel_px == 0) return;
    const Point tiles_per_px{way.x / tile.x, way.y / tile.y};
    // Far enough for the faster axis to repeat once.
    const double least_px = 1 / std::max(std::abs(tiles_per_px.x), std::abs(tiles_per_px.y));
    const Point tiles = tiles_per_px * std::max(travel_px, least_px);
    const Point whole{std::round(tiles.x), std::round(tiles.y)};
    const Point moved{whole.x * tile.x, whole.y * tile.y};
    loop.fit_speed(settings, kParallax.speed,
                   length(moved) /
                       static_cast<double>(std::gcd(std::llround(whole.x), std::llround(whole.y))));
    if (std::abs(settings.at(loop.seconds()).travel(kParallax.speed)) < least_px / 2) return;
    loop.shift(settings, kParallax.angle,
               to_degrees(portable::atan2(cross(way, moved), dot(way, moved))));
  }

  Point offset_texels(const Settings& now) const {
    const Point moved = direction(now.get(kParallax.angle)) *
                        (now.travel(kParallax.speed) / now.get(kParallax.scale));
    return {wrapped(moved.x, texture_.width()), wrapped(moved.y, texture_.height())};
  }

  Texture texture_;
};

}  // namespace

const Kind& parallax_kind() {
  static const Kind kind{
      .name = "parallax",
      .help = "A tileable image that scrolls for ever. `inspect` adds its `offset` in the texture.",
      .table = Table("a parallax layer", kObject, kParallax),
      .build = construct<Parallax>};
  return kind;
}

}  // namespace tendril::sim
