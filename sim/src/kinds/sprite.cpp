#include <fmt/core.h>

#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/sheet.h"
#include "sim/src/parts/tinted_texture.h"
#include "sim/src/parts/widget.h"

namespace tendril::sim {
namespace {

constexpr struct SpriteKeys {
  Key<TextureName> texture = Field("texture", "glow", "The image.");
  Key<Point> size = Field("size", "", "By default that of one frame.").in("px", 0);
  Key<Point> anchor = Field("anchor", "[0.5, 0.5]", "The part of it that is at `at`.")
                          .in("", -100, 100)
                          .usually(0, 1);
  Key<Color> tint = kTint;
  Key<bool> smooth = Field("smooth", "true", "Off keeps pixel art sharp.");
  Key<Point> grid = kGrid;
  Key<int> spacing = kSpacing;
  Key<int> margin = kMargin;
  Key<int> frames = Field("frames", "", "How many cells are used. By default all.")
                        .in("", 1, 65536)
                        .usually(1, 64)
                        .constant();
  Key<double> frame =
      Field("frame", "0", "The first to show, in reading order.").in("", 0).usually(0, 64);
  Key<double> rate = Field("rate", "0", "Frames a second.").in("Hz", -1000, 1000).usually(0, 60);
} kSprite;

std::vector<Texture> cut_frames(Settings& settings, TextureShelf& shelf) {
  settings.assume(kSprite.frames, cells_in_grid(settings));
  if (settings.get(kSprite.frames) > cells_in_grid(settings)) {
    settings.fail(kSprite.frames,
                  fmt::format(R"("grid" has only {} cells)", cells_in_grid(settings)));
  }
  return cut_sheet(settings, kSprite.texture, shelf, settings.get(kSprite.frames),
                   baked_tint(settings));
}

class Sprite : public Widget {
 public:
  Sprite(Settings& settings, BuildContext& build)
      : Widget(settings, build, /*has_frames=*/true),
        frames_(cut_frames(settings, build.textures())) {
    settings.assume(kSprite.size, Point{1.0 * frames_[0].width(), 1.0 * frames_[0].height()});
    if (frames_.size() > 1)
      build.loop().fit_speed(settings, kSprite.rate, settings.get(kSprite.frames));
    const auto button = settings.get(kWidget.button);
    if (button && button->has(kButton.frame) &&
        button->get(kButton.frame) >= settings.get(kSprite.frames)) {
      button->fail(kButton.frame,
                   fmt::format("the sprite's frames run from 0 to {}", frames_.size() - 1));
    }
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const Bounds area = extent(now);
    if (!enter_widget(context, area)) return;
    const Texture& texture = frames_[frame_index(context)];
    context.canvas.set_sprite_edges(true);
    context.canvas.set_smoothing(now.get(kSprite.smooth));
    if (now.animated(kSprite.tint)) {
      context.canvas.draw_mesh(tinted_quad(area, {{0, 0}, {1, 1}}, now.get(kSprite.tint)),
                               MeshTexture{texture});
    } else {
      context.canvas.draw_image(texture, rect_of(area));
    }
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    Widget::inspect(now, shown);
    shown.set("frame", frame_index(now));
  }

 private:
  Bounds extent(const Settings& now) const override {
    const Point size = now.get(kSprite.size);
    const Point anchor = now.get(kSprite.anchor);
    const Point corner{-anchor.x * size.x, -anchor.y * size.y};
    return {corner, corner + size};
  }

  int frame_index(const ObjectAtTick& moment) const {
    const Settings& now = moment.settings;
    if (is_pressed(moment) && now.get(kWidget.button)->has(kButton.frame)) {
      return now.get(kWidget.button)->get(kButton.frame);
    }
    // A tick that falls exactly on a change of frame must not be rounded to just before it.
    const double played = std::floor(now.get(kSprite.frame) + now.travel(kSprite.rate) + 1e-6);
    return static_cast<int>(wrapped(played, static_cast<double>(frames_.size())));
  }

  std::vector<Texture> frames_;
};

}  // namespace

const Kind& sprite_kind() {
  static const Kind kind{
      .name = "sprite",
      .help =
          "An image, or the frames of a sprite sheet. `inspect` adds its `position` and shows the "
          "current `frame`.",
      .table = Table("a sprite", kObject, kSprite, kPlaced, kWidget),
      .build = construct<Sprite>};
  return kind;
}

}  // namespace tendril::sim
