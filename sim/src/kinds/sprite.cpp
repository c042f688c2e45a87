#include <fmt/core.h>

#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/looks/sheet.h"
#include "sim/src/looks/tinted_texture.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/screen/piece.h"

namespace tendril::sim {
namespace {

std::vector<Texture> cut_frames(Settings& settings, TextureShelf& shelf) {
  settings.assume("frames", cells_in_grid(settings));
  return cut_sheet(settings, shelf, settings.integer("frames"), baked_tint(settings));
}

class Sprite : public Piece {
 public:
  Sprite(Settings& settings, Workshop& workshop)
      : Piece(settings, workshop), frames_(cut_frames(settings, workshop.textures())) {
    settings.assume("size", Point{1.0 * frames_[0].width(), 1.0 * frames_[0].height()});
    const auto button = settings.group("button");
    if (button && button->has("frame") && button->integer("frame") >= settings.integer("frames")) {
      button->fail("frame",
                   fmt::format("the sprite's frames run from 0 to {}", frames_.size() - 1));
    }
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    const Bounds area = extent(now);
    if (!enter_piece(frame, area)) return;
    const Texture& texture = frames_[frame_index(frame)];
    frame.canvas.set_smoothing(now.flag("smooth"));
    if (now.animated("tint")) {
      frame.canvas.draw_mesh(tinted_quad(area, {{0, 0}, {1, 1}}, now.color("tint")),
                             MeshTexture{texture});
    } else {
      frame.canvas.draw_image(texture, rect_of(area));
    }
  }

  bool draws_once(const Moment& /*now*/) const override { return true; }

  void inspect(const Moment& now, Json& shown) const override {
    Piece::inspect(now, shown);
    shown.set("frame", frame_index(now));
  }

 private:
  Bounds extent(const Settings& now) const override {
    const Point size = now.point("size");
    const Point anchor = now.point("anchor");
    const Point corner{-anchor.x * size.x, -anchor.y * size.y};
    return {corner, corner + size};
  }

  int frame_index(const Moment& moment) const {
    const Settings& now = moment.settings;
    if (is_pressed(moment) && now.group("button")->has("frame")) {
      return now.group("button")->integer("frame");
    }
    // A tick that falls exactly on a change of frame must not be rounded to just before it.
    const double played = std::floor(now.number("frame") + now.travel("rate") + 1e-6);
    return static_cast<int>(wrapped(played, static_cast<double>(frames_.size())));
  }

  std::vector<Texture> frames_;
};

}  // namespace

const Kind& sprite_kind() {
  using enum FieldType;
  static const Kind kind{
      "sprite",
      "An image, or the frames of a sprite sheet. `inspect` adds its `position` and shows the "
      "current `frame`.",
      Table(
          "a sprite",
          {common_fields(),
           {
               Field("texture", kTexture, "glow", "The image."),
               Field("size", kPoint, "", "By default that of one frame.").in("px", 0),
               Field("anchor", kPoint, "[0.5, 0.5]", "The part of it that is at `at`.")
                   .in("", -100, 100)
                   .usually(0, 1),
               tint_field(),
               Field("smooth", kBoolean, "true", "Off keeps pixel art sharp."),
               grid_field(),
               Field("frames", kInteger, "", "How many cells are used. By default all.")
                   .in("", 1, 65536)
                   .usually(1, 64)
                   .constant(),
               Field("frame", kNumber, "0", "The first to show, in reading order.")
                   .in("", 0)
                   .usually(0, 64),
               Field("rate", kNumber, "0", "Frames a second.").in("Hz", -1000, 1000).usually(0, 60),
           },
           Piece::fields()}),
      construct<Sprite>};
  return kind;
}

}  // namespace tendril::sim
