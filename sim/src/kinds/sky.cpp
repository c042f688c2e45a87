#include "sim/src/geometry/polyline.h"
#include "sim/src/kinds/kind.h"
#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

class Sky : public Object {
 public:
  Sky(Settings& settings, Workshop& workshop) {
    settings.assume("to", Point{settings.point("from").x, 1.0 * workshop.scene().size.height});
    if (settings.point("from") == settings.point("to") && !settings.any_animated({"from", "to"})) {
      settings.fail("to", R"("from" and "to" are the same point; the gradient runs between them)");
    }
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    frame.canvas.fill_rect(
        rect_of(frame.visible),
        LinearGradient{now.point("from"), now.point("to"), even_stops(now.colors("gradient"))});
  }

  bool draws_once(const Moment& /*now*/) const override { return true; }

  Transform placement(const Moment& now) const override {
    return Transform::translation(now.settings.point("from"));
  }
};

}  // namespace

const Kind& sky_kind() {
  using enum FieldType;
  static const Kind kind{
      "sky", "A gradient that fills the view. With transparent colours it is fog or a vignette.",
      Table("a sky",
            {common_fields(),
             {
                 Field("gradient", kColors, "['#141238', '#46306e', '#c4627a', '#ffb27a']",
                       "Evenly spaced colours."),
                 Field("from", kPoint, "[0, 0]", "Where the first colour is.").in("px"),
                 Field("to", kPoint, "", "Where the last is. By default, at the bottom.").in("px"),
                 depth_field("0"),
             }}),
      construct<Sky>};
  return kind;
}

}  // namespace tendril::sim
