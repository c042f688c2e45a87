#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {
namespace {

constexpr struct SkyKeys {
  Key<Gradient> gradient = Field("gradient", "['#141238', '#46306e', '#c4627a', '#ffb27a']",
                                 "Evenly spaced colours, or stops.");
  Key<Point> from = Field("from", "[0, 0]", "Where the first colour is.").in("px");
  Key<Point> to = Field("to", "", "Where the last is. By default, at the bottom.").in("px");
  Key<double> depth = Field(kDepth).by_default("0");
} kSky;

class Sky : public Object {
 public:
  Sky(Settings& settings, BuildContext& build) {
    settings.assume(kSky.to, Point{settings.get(kSky.from).x, build.scene_size().y});
    if (settings.get(kSky.from) == settings.get(kSky.to) &&
        !settings.any_animated(kSky.from, kSky.to)) {
      settings.fail(kSky.to,
                    R"("from" and "to" are the same point; the gradient runs between them)");
    }
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    context.canvas.fill_rect(
        rect_of(context.visible),
        LinearGradient{now.get(kSky.from), now.get(kSky.to), now.get(kSky.gradient).stops()});
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  Transform placement(const ObjectAtTick& now) const override {
    return Transform::translation(now.settings.get(kSky.from));
  }
};

}  // namespace

const Kind& sky_kind() {
  static const Kind kind{
      .name = "sky",
      .help = "A gradient that fills the view. With transparent colours it is fog or a vignette.",
      .table = Table("a sky", kObject, kSky),
      .build = construct<Sky>};
  return kind;
}

}  // namespace tendril::sim
