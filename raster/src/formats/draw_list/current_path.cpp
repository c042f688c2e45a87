#include "raster/src/formats/draw_list/current_path.h"

namespace tendril::raster {

void CurrentPath::follow(const Transform& current) {
  stale_ = false;
  collapsed_ = false;
  if (current == held_under_) return;
  const std::optional<Transform> undo = current.inverse();
  collapsed_ = !undo;
  if (!path_.empty()) path_.transform(undo ? *undo * held_under_ : held_under_);
  held_under_ = undo ? current : Transform{};
}

// The piece is built apart, flattened by the transform, and then joined on.
void CurrentPath::add_collapsed(const Transform& current, Op op, const double* numbers,
                                bool anticlockwise) {
  if (op == Op::kClosePath) {
    path_.close();
    return;
  }
  piece_.clear();
  add_to(piece_, op, numbers, anticlockwise);
  piece_.transform(current);
  if (op == Op::kMoveTo || op == Op::kRect) {
    path_.append(piece_);
    return;
  }
  const Point* next = piece_.points().data();
  for (const Path::Verb verb : piece_.verbs()) {
    if (verb == Path::Verb::kQuadratic) {
      path_.quadratic_to(next[0], next[1]);
      next += 2;
    } else if (verb == Path::Verb::kCubic) {
      path_.cubic_to(next[0], next[1], next[2]);
      next += 3;
    } else {
      // A curve starts from the current point, not from the one made up for it in `piece_`.
      if (op != Op::kQuadraticTo && op != Op::kCubicTo) path_.line_to(*next);
      ++next;
    }
  }
}

// For uses that do not depend on the transform: the points are then never mapped and rounded.
template <typename Draw>
void CurrentPath::draw_as_held(Canvas& canvas, const Draw& draw) {
  if (!stale_ && !collapsed_) return draw();
  const Transform current = canvas.current_transform();
  canvas.set_transform(held_under_);
  draw();
  canvas.set_transform(current);
}

void CurrentPath::fill(Canvas& canvas, const Paint& paint, FillRule rule) {
  if (stale_ && std::holds_alternative<Color>(paint) && canvas.current_transform().inverse()) {
    draw_as_held(canvas, [&] { canvas.fill(path_, paint, rule); });
    return;
  }
  if (stale_) follow(canvas.current_transform());
  if (!collapsed_) canvas.fill(path_, paint, rule);
}

void CurrentPath::stroke(Canvas& canvas, const Paint& paint, const Stroke& stroke) {
  if (stale_) follow(canvas.current_transform());
  if (!collapsed_) canvas.stroke(path_, paint, stroke);
}

void CurrentPath::clip(Canvas& canvas, FillRule rule) {
  draw_as_held(canvas, [&] { canvas.clip(path_, rule); });
}

}  // namespace tendril::raster
