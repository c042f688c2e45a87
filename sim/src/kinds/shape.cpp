#include "sim/src/geometry/polyline.h"
#include "sim/src/looks/surface.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/screen/piece.h"

namespace tendril::sim {
namespace {

class Shape : public Piece {
 public:
  Shape(Settings& settings, Workshop& workshop)
      : Piece(settings, workshop),
        form_(settings.choose({"path", "rect", "radius"})),
        surface_(settings, workshop) {
    if (form_.empty()) settings.fail("", R"(a shape needs "path", "rect" or "radius")");
    if (form_ == "path") path_bounds_ = bounds_of(settings.path("path"));
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    const Path made = simple_outline(now);
    const Bounds bounds = form_ == "path" ? path_bounds_ : bounds_of(made.points());
    if (!enter_piece(frame, bounds.grown(Surface::margin_px(now)))) return;
    surface_.draw(frame.canvas, now, form_ == "path" ? now.path("path") : made, bounds);
  }

  bool draws_once(const Moment& now) const override { return surface_.draws_once(now.settings); }

 private:
  // Empty for a `path`.
  Path simple_outline(const Settings& now) const {
    Path made;
    if (form_ == "rect") made.rect(now.rect("rect"));
    if (form_ == "radius") made.circle({}, now.number("radius"));
    return made;
  }

  Bounds extent(const Settings& now) const override {
    return form_ == "path" ? path_bounds_ : bounds_of(simple_outline(now).points());
  }

  std::string_view form_;
  Surface surface_;
  Bounds path_bounds_;
};

}  // namespace

const Kind& shape_kind() {
  using enum FieldType;
  static const Kind kind{
      "shape",
      "A filled or stroked outline that nothing collides with. `inspect` adds its `position`.",
      Table("a shape", {common_fields(),
                        {
                            Field("path", kPath, "", "Its outline, relative to `at`."),
                            Field("rect", kRect, "", "A rectangle, in place of a path.").in("px"),
                            Field("radius", kNumber, "", "A circle, in place of a path.")
                                .in("px", 0)
                                .usually(0, 400),
                        },
                        Surface::fields(),
                        Piece::fields()}),
      construct<Shape>};
  return kind;
}

}  // namespace tendril::sim
