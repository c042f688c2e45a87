#pragma once

#include <tendril/raster/canvas.h>

#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

// Canvas 2D's current path. Its points are fixed on the picture as they are added. They are held in
// the coordinates they were given in, and mapped only if the path is used under another transform.
class CurrentPath {
 public:
  void clear() { path_.clear(); }
  // To be called whenever the canvas's transform may have changed.
  void note_transform_change() { stale_ = true; }

  // `op` is one that adds to a path.
  void add(const Canvas& canvas, Op op, const double* numbers, bool anticlockwise) {
    if (stale_) follow(canvas.current_transform());
    if (op == Op::kArc || op == Op::kArcTo || op == Op::kEllipse) {
      path_.expect_scale(largest_stretch(held_under_));
    }
    if (collapsed_) {
      add_collapsed(canvas.current_transform(), op, numbers, anticlockwise);
    } else {
      add_to(path_, op, numbers, anticlockwise);
    }
  }

  void fill(Canvas& canvas, const Paint& paint, FillRule rule);
  void stroke(Canvas& canvas, const Paint& paint, const Stroke& stroke);
  void clip(Canvas& canvas, FillRule rule);

 private:
  static void add_to(Path& path, Op op, const double* n, bool anticlockwise) {
    switch (op) {
      case Op::kMoveTo:
        path.move_to({n[0], n[1]});
        break;
      case Op::kLineTo:
        path.line_to({n[0], n[1]});
        break;
      case Op::kQuadraticTo:
        path.quadratic_to({n[0], n[1]}, {n[2], n[3]});
        break;
      case Op::kCubicTo:
        path.cubic_to({n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]});
        break;
      case Op::kArcTo:
        path.arc_to({n[0], n[1]}, {n[2], n[3]}, n[4]);
        break;
      case Op::kArc:
        path.arc({{n[0], n[1]}, n[2], n[2]}, n[3], n[4], anticlockwise);
        break;
      case Op::kEllipse:
        path.arc({{n[0], n[1]}, n[2], n[3], n[4]}, n[5], n[6], anticlockwise);
        break;
      case Op::kRect:
        path.rect({n[0], n[1], n[2], n[3]});
        break;
      default:
        path.close();
    }
  }

  void follow(const Transform& current);
  void add_collapsed(const Transform& current, Op op, const double* numbers, bool anticlockwise);
  template <typename Draw>
  void draw_as_held(Canvas& canvas, const Draw& draw);

  Path path_;
  Transform held_under_;    // always invertible
  bool stale_ = true;       // the canvas's transform may not be the one last followed
  bool collapsed_ = false;  // that one has no inverse, so the path is held in picture pixels
  Path piece_;
};

}  // namespace tendril::raster
