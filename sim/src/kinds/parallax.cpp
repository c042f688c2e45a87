#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/looks/tinted_texture.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

class Parallax : public Object {
 public:
  Parallax(Settings& settings, Workshop& workshop)
      : texture_(workshop.textures().get(settings, "texture", baked_tint(settings))) {}

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    const std::string& repeat = now.text("repeat");
    const double scale = now.number("scale");
    const Point at = now.point("at");
    const Point tile = Point{1.0 * texture_.width(), 1.0 * texture_.height()} * scale;
    Bounds area = frame.visible;
    if (repeat == "x") std::tie(area.low.y, area.high.y) = std::pair(at.y, at.y + tile.y);
    if (repeat == "y") std::tie(area.low.x, area.high.x) = std::pair(at.x, at.x + tile.x);
    if (!area.touches(frame.visible)) return;

    // A band that does not scroll across itself must not blend one of its edges with the other.
    const Point offset = offset_texels(now);
    const bool wraps_x = repeat != "y" || offset.x != 0;
    const bool wraps_y = repeat != "x" || offset.y != 0;
    const Point origin = at - offset * scale;
    const bool on_whole_pixels = is_aligned(frame.canvas.current_transform(), area, scale, repeat);
    if (now.animated("tint") || (!(wraps_x && wraps_y) && !on_whole_pixels)) {
      const auto uv = [&](Point p) { return Point{(p.x - at.x) / tile.x, (p.y - at.y) / tile.y}; };
      const Color tint = now.animated("tint") ? now.color("tint") : kWhite;
      Mesh quad = tinted_quad(area, {uv(area.low), uv(area.high)}, tint);
      if (tint == kWhite) quad.colors.clear();
      frame.canvas.draw_mesh(std::move(quad), MeshTexture{texture_,
                                                          wraps_x ? Wrap::kRepeat : Wrap::kClamp,
                                                          wraps_y ? Wrap::kRepeat : Wrap::kClamp,
                                                          {offset.x / texture_.width(),
                                                           offset.y / texture_.height()}});
    } else {
      frame.canvas.fill_rect(
          rect_of(area),
          Pattern{texture_, Repeat::kBoth, {scale, 0, 0, scale, origin.x, origin.y}});
    }
  }

  bool draws_once(const Moment& /*now*/) const override { return true; }

  Transform placement(const Moment& now) const override {
    return Transform::translation(now.settings.point("at"));
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("offset", offset_texels(now.settings));
  }

 private:
  // Whether the band's texels line up with the picture's pixels across it, so that no pixel is
  // filtered from both of its edges.
  static bool is_aligned(const Transform& to_picture, const Bounds& area, double scale,
                         const std::string& repeat) {
    const Point corner = to_picture(area.low);
    const double edge = repeat == "x" ? corner.y : corner.x;
    const double texel = scale * (repeat == "x" ? to_picture.d : to_picture.a);
    return to_picture.b == 0 && to_picture.c == 0 && texel == 1 && edge == std::floor(edge);
  }

  Point offset_texels(const Settings& now) const {
    const Point moved =
        direction(now.number("angle")) * (now.travel("speed") / now.number("scale"));
    return {wrapped(moved.x, texture_.width()), wrapped(moved.y, texture_.height())};
  }

  Texture texture_;
};

}  // namespace

const Kind& parallax_kind() {
  using enum FieldType;
  static const Kind kind{
      "parallax",
      "A tileable image that scrolls for ever. `inspect` adds its `offset` in the texture.",
      Table("a parallax layer",
            {common_fields(),
             {
                 Field("texture", kTexture, "ridges", "The image."),
                 Field("at", kPoint, "[0, 0]", "Its top left.").in("px"),
                 Field("speed", kNumber, "0", "How fast the offset grows, moving the picture left.")
                     .in("px/s")
                     .usually(-200, 200),
                 Field("angle", kNumber, "0", "Which way the offset grows.")
                     .in("degrees")
                     .usually(-180, 180),
                 depth_field("0"),
                 tint_field(),
                 Field("repeat", kChoice, "x", "Which ways it fills the view.")
                     .one_of({"x", "y", "both"}),
                 Field("scale", kNumber, "1", "The size of one texel.")
                     .in("px", 0.01, 100)
                     .usually(0.25, 4),
             }}),
      construct<Parallax>};
  return kind;
}

}  // namespace tendril::sim
