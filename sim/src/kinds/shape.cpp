#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/paintwork.h"
#include "sim/src/parts/widget.h"

namespace tendril::sim {
namespace {

constexpr struct ShapeKeys {
  Key<Path> path = Field("path", "", "Its outline, relative to `at`.");
  Key<Rect> rect = Field("rect", "", "A rectangle, in place of a path.").in("px");
  Key<double> radius =
      Field("radius", "", "A circle, in place of a path.").in("px", 0).usually(0, 400);
} kShape;

// Settles which outline it has. Null unless that is its `path`.
const Path* path_of(Settings& settings) {
  settings.choose({kShape.path, kShape.rect, kShape.radius});
  return settings.has(kShape.path) ? &settings.get(kShape.path) : nullptr;
}

class Shape : public Widget {
 public:
  Shape(Settings& settings, BuildContext& build)
      : Widget(settings, build), path_(path_of(settings)), paintwork_(settings, build, {path_}) {
    if (path_ == nullptr && !settings.has(kShape.rect) && !settings.has(kShape.radius))
      settings.fail(R"(a shape needs "path", "rect" or "radius")");
    if (path_ == nullptr) return;
    path_bounds_ = bounds_of(*path_);
    path_cover_ = paintwork_.cover(settings, *path_);
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const Path made = simple_outline(now);
    const Bounds bounds = path_ ? path_bounds_ : bounds_of(made.points());
    if (!enter_widget(context, bounds.grown(Paintwork::margin_px(now)))) return;
    paintwork_.draw(context.canvas, now, path_ ? *path_ : made, bounds);
  }

  bool draws_once(const ObjectAtTick& now) const override {
    return paintwork_.draws_once(now.settings);
  }

  Figure outline(const ObjectAtTick& now, const Bounds& /*within*/) const override {
    const Settings& settings = now.settings;
    if (path_ && !Paintwork::cover_changes(settings))
      return transformed(path_cover_, scaled_placement(now));
    return transformed(paintwork_.cover(settings, path_ ? *path_ : simple_outline(settings)),
                       scaled_placement(now));
  }

 private:
  // Empty for a `path`.
  Path simple_outline(const Settings& now) const {
    Path made;
    if (now.has(kShape.rect)) made.rect(now.get(kShape.rect));
    if (now.has(kShape.radius)) made.circle({}, now.get(kShape.radius));
    return made;
  }

  Bounds extent(const Settings& now) const override {
    return path_ ? path_bounds_ : bounds_of(simple_outline(now).points());
  }

  const Path* path_;
  Paintwork paintwork_;
  Bounds path_bounds_;
  Figure path_cover_;
};

}  // namespace

const Kind& shape_kind() {
  static const Kind kind{
      .name = "shape",
      .help =
          "A filled or stroked outline that nothing collides with. `inspect` adds its `position`.",
      .table = Table("a shape", kObject, kShape, kPaintwork, kCasts, kPlaced, kWidget),
      .build = construct<Shape>};
  return kind;
}

}  // namespace tendril::sim
