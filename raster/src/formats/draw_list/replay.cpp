#include "raster/src/formats/draw_list/replay.h"

#include <fmt/core.h>
#include <tendril/raster/draw_list.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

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
    if (op == Op::kArc || op == Op::kArcTo || op == Op::kEllipse || op == Op::kRoundRect) {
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
      case Op::kRoundRect:
        path.round_rect({n[0], n[1], n[2], n[3]},
                        {{{n[4], n[5]}, {n[6], n[7]}, {n[8], n[9]}, {n[10], n[11]}}});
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
  if (op == Op::kMoveTo || op == Op::kRect || op == Op::kRoundRect) {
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

// The part of Canvas 2D's state that our Canvas takes as arguments. It is cheap to copy.
struct Style {
  std::uint32_t fill_paint = 0;
  std::uint32_t stroke_paint = 0;
  std::uint32_t dashes = 0;
  LineCap cap = LineCap::kButt;
  LineJoin join = LineJoin::kMiter;
  double line_width = 1;
  double miter_limit = 10;
  double dash_offset = 0;
  Shadow shadow;
};

Rect rect_at(const double* n) { return {n[0], n[1], n[2], n[3]}; }
Transform transform_at(const double* n) { return {n[0], n[1], n[2], n[3], n[4], n[5]}; }

class Player {
 public:
  Player(const DrawCommands& list, Canvas& canvas, const Transform& base)
      : list_(list), canvas_(canvas), base_(base) {
    canvas_.set_transform(base);
  }

  void play(const Command& command, const double* n) {
    const std::uint32_t operand = command.operand;
    // clang-format off
    switch (command.op) {
      case Op::kIgnored:        break;
      case Op::kSave:           saved_.push_back(style_); canvas_.save(); break;
      case Op::kRestore:        restore(); break;
      case Op::kBeginLayer:     begin_layer(); break;
      case Op::kBeginBloom:     begin_layer(Bloom{n[0], n[1], scaled(n[2])}); break;
      case Op::kBeginRipple:    begin_layer(scaled(list_.ripples[operand])); break;
      case Op::kEndLayer:       end_layer(operand); break;
      case Op::kGlobalAlpha:    canvas_.set_alpha(n[0]); break;
      case Op::kComposite:      canvas_.set_composite(static_cast<Composite>(operand)); break;
      case Op::kSmoothing:      canvas_.set_smoothing(operand != 0); break;
      case Op::kSpriteEdges:    canvas_.set_sprite_edges(operand != 0); break;
      case Op::kDithering:      canvas_.set_dithering(operand != 0); break;
      case Op::kShadowColor:    set_shadow(style_.shadow.color, std::bit_cast<Color>(operand)); break;
      case Op::kShadowBlur:     set_shadow(style_.shadow.blur, scaled(n[0])); break;
      case Op::kShadowOffsetX:  set_shadow(style_.shadow.offset.x, scaled(n[0])); break;
      case Op::kShadowOffsetY:  set_shadow(style_.shadow.offset.y, scaled(n[0])); break;
      case Op::kFilter:         canvas_.set_blur(scaled(list_.blurs_px[operand])); break;

      case Op::kTranslate:      transform(Transform::translation({n[0], n[1]})); break;
      case Op::kRotate:         transform(Transform::rotation(n[0])); break;
      case Op::kScale:          transform(Transform::scaling(n[0], n[1])); break;
      case Op::kTransform:      transform(transform_at(n)); break;
      case Op::kSetTransform:   set_transform(base_ * transform_at(n)); break;
      case Op::kResetTransform: set_transform(base_); break;

      case Op::kBeginPath:      path_.clear(); break;
      case Op::kClosePath:
      case Op::kMoveTo:
      case Op::kLineTo:
      case Op::kQuadraticTo:
      case Op::kCubicTo:
      case Op::kArc:
      case Op::kArcTo:
      case Op::kEllipse:
      case Op::kRoundRect:
      case Op::kRect:           path_.add(canvas_, command.op, n, operand != 0); break;

      case Op::kFill:           path_.fill(canvas_, fill(), static_cast<FillRule>(operand)); break;
      case Op::kClip:           path_.clip(canvas_, static_cast<FillRule>(operand)); break;
      case Op::kStroke:         path_.stroke(canvas_, stroke(), line()); break;
      case Op::kFillRect:       canvas_.fill_rect(rect_at(n), fill()); break;
      case Op::kStrokeRect:     stroke_rect(rect_at(n)); break;
      case Op::kClearRect:      canvas_.clear_rect(rect_at(n)); break;
      case Op::kDrawImage:      draw_image(list_.textures[operand], n, command.number_count); break;
      case Op::kDrawMesh:       draw_mesh(list_.meshes[operand]); break;
      case Op::kDrawDots:       canvas_.draw_dots(list_.dots[operand]); break;
      case Op::kIlluminate:     canvas_.illuminate(scaled(list_.lightings[operand])); break;

      case Op::kLineWidth:      style_.line_width = n[0]; break;
      case Op::kLineCap:        style_.cap = static_cast<LineCap>(operand); break;
      case Op::kLineJoin:       style_.join = static_cast<LineJoin>(operand); break;
      case Op::kMiterLimit:     style_.miter_limit = n[0]; break;
      case Op::kLineDash:       style_.dashes = operand; break;
      case Op::kLineDashOffset: style_.dash_offset = n[0]; break;
      case Op::kFillStyle:      style_.fill_paint = operand; break;
      case Op::kStrokeStyle:    style_.stroke_paint = operand; break;
    }
    // clang-format on
  }

 private:
  const Paint& fill() const { return list_.paints[style_.fill_paint]; }
  const Paint& stroke() const { return list_.paints[style_.stroke_paint]; }

  const Stroke& line() {
    line_.width = style_.line_width;
    line_.cap = style_.cap;
    line_.join = style_.join;
    line_.miter_limit = style_.miter_limit;
    line_.dashes = list_.dashes[style_.dashes];
    line_.dash_offset = style_.dash_offset;
    return line_;
  }

  // Shadows and blurs ignore the list's own transforms, but grow with the picture.
  double scaled(double px) const { return within_reach({px * largest_stretch(base_)}).x; }

  std::shared_ptr<const Lighting> scaled(Lighting lighting) const {
    for (Light& light : lighting.lights) {
      light.at = base_(light.at);
      light.radius = scaled(light.radius);
      light.size = scaled(light.size);
      for (Caster& caster : light.casters)
        std::ranges::transform(caster.outline, caster.outline.begin(), base_);
    }
    return std::make_shared<const Lighting>(std::move(lighting));
  }

  Ripple scaled(const Ripple& ripple) const {
    if (base_ == Transform{}) return ripple;
    const auto within = [&](double px) {
      return std::clamp(scaled(px), -Ripple::kMostShift, Ripple::kMostShift);
    };
    Ripple grown;
    for (int y = 0; y < canvas_.size().height; ++y) {
      const double index = std::floor((y + 0.5 - base_.f) / base_.d) - ripple.top;
      if (index < 0 || index >= static_cast<double>(ripple.shifts.size())) continue;
      if (grown.shifts.empty()) grown.top = y;
      const Point shift = ripple.shifts[static_cast<std::size_t>(index)];
      grown.shifts.push_back({within(shift.x), within(shift.y)});
    }
    return grown;
  }

  template <typename Value>
  void set_shadow(Value& part, Value value) {
    part = value;
    canvas_.set_shadow(style_.shadow);
  }

  void begin_layer(const auto&... filter) {
    saved_.push_back(style_);
    style_.shadow = {};
    canvas_.begin_layer(filter...);
  }

  void pop_style() {
    style_ = saved_.back();
    saved_.pop_back();
    path_.note_transform_change();
  }

  void restore() {
    canvas_.restore();
    pop_style();
  }

  void end_layer(std::uint32_t open_saves) {
    for (std::uint32_t i = 0; i < open_saves; ++i) restore();
    canvas_.end_layer();
    pop_style();
  }

  void transform(const Transform& inner) {
    canvas_.transform(inner);
    path_.note_transform_change();
  }

  void set_transform(const Transform& whole) {
    canvas_.set_transform(whole);
    path_.note_transform_change();
  }

  // With one side of zero the rectangle is a closed line, which has joins but no caps.
  void stroke_rect(const Rect& rect) {
    if (rect.width == 0 && rect.height == 0) return;
    outline_.clear();
    canvas_.stroke(outline_.rect(rect), stroke(), line());
  }

  void draw_image(const Texture& texture, const double* n, int count) {
    if (count == 8) return canvas_.draw_image(texture, rect_at(n), rect_at(n + 4));
    if (count == 4) return canvas_.draw_image(texture, rect_at(n));
    canvas_.draw_image(texture, {n[0], n[1], 1.0 * texture.width(), 1.0 * texture.height()});
  }

  void draw_mesh(const MeshCall& call) { canvas_.draw_mesh(call.mesh, call.texture); }

  const DrawCommands& list_;
  Canvas& canvas_;
  Transform base_;
  Style style_;
  std::vector<Style> saved_;
  CurrentPath path_;
  Path outline_;
  Stroke line_;
};

}  // namespace

void replay(const DrawCommands& list, Canvas& canvas, const Transform& base) {
  Player player(list, canvas, base);
  const double* numbers = list.numbers.data();
  for (const Command& command : list.commands) {
    try {
      player.play(command, numbers);
    } catch (const InputError& error) {
      throw InputError({list.file}, fmt::format("command {}: {}", &command - list.commands.data(),
                                                error.cause()));
    }
    numbers += command.number_count;
  }
}

PixelSize scaled_size(const DrawCommands& list, double scale) {
  const double width = std::max(std::round(list.size.width * scale), 1.0);
  const double height = std::max(std::round(list.size.height * scale), 1.0);
  check_picture_size(width, height, {list.file});
  return {static_cast<int>(width), static_cast<int>(height)};
}

DisplayList record(const DrawCommands& list, double scale) {
  Canvas canvas(scaled_size(list, scale));
  replay(list, canvas, Transform::scaling(scale, scale));
  return canvas.finish();
}

}  // namespace tendril::raster

tendril::DisplayList tendril::load_draw_list(const std::filesystem::path& file) {
  return raster::record(raster::read_draw_commands(file));
}
