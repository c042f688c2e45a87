// Cairo's image back end (pixman). By default an image is painted as a pattern that does not
// repeat, and a clip that trims one image becomes a fill; the "literal" variant takes neither
// shortcut.
#include <cairo.h>

#include "backend.h"

namespace {

using Pattern = std::shared_ptr<cairo_pattern_t>;

cairo_matrix_t toMatrix(const double* m) { return {m[0], m[1], m[2], m[3], m[4], m[5]}; }

cairo_surface_t* wrap(const Image& image) {
  auto* bytes = reinterpret_cast<unsigned char*>(const_cast<uint32_t*>(image.pixels.data()));
  return cairo_image_surface_create_for_data(
      bytes, image.opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, image.width, image.height,
      4 * image.width);
}

Pattern toPattern(const Image& image, cairo_extend_t extend) {
  cairo_surface_t* surface = wrap(image);
  Pattern pattern(cairo_pattern_create_for_surface(surface), cairo_pattern_destroy);
  cairo_surface_destroy(surface);
  cairo_pattern_set_filter(pattern.get(), CAIRO_FILTER_BILINEAR);
  cairo_pattern_set_extend(pattern.get(), extend);
  return pattern;
}

class Cairo final : public Backend {
 public:
  Cairo(const Scene& scene, const Settings& settings)
      : scene_(scene),
        literal_(settings.variant == "literal"),
        clipByFilling_(!literal_ && scene.clipsOnlyTrimImages()),
        target_{scene.width, scene.height, false,
                std::vector<uint32_t>(size_t(scene.width) * scene.height)},
        surface_(wrap(target_), cairo_surface_destroy) {
    if (!literal_ && !settings.variant.empty())
      throw Unsupported("the variant " + settings.variant);
    if (settings.threads != 1) throw Unsupported("more than one thread");
    if (scene.uses(Op::DrawMesh)) throw Unsupported("drawMesh");
    for (const Image& image : scene.images)
      images_.push_back(toPattern(image, literal_ ? CAIRO_EXTEND_PAD : CAIRO_EXTEND_NONE));
    for (const Paint& paint : scene.paints) {
      patterns_.emplace_back();
      if (paint.kind != Paint::Kind::Pattern) continue;
      patterns_.back() = toPattern(scene.images[paint.image], CAIRO_EXTEND_REPEAT);
      cairo_matrix_t matrix = toMatrix(paint.transform.data());
      cairo_matrix_invert(&matrix);
      cairo_pattern_set_matrix(patterns_.back().get(), &matrix);
    }
  }

  void drawFrame() override {
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(cairo_create(surface_.get()),
                                                                     cairo_destroy);
    cr_ = context.get();
    states_.assign(1, {});
    cairo_set_line_width(cr_, 1);
    if (scene_.needsClear) {
      cairo_set_operator(cr_, CAIRO_OPERATOR_CLEAR);
      cairo_paint(cr_);
      cairo_set_operator(cr_, CAIRO_OPERATOR_OVER);
    }
    for (const Command& command : scene_.commands) run(command);
    cairo_surface_flush(surface_.get());
    if (const auto status = cairo_status(cr_))
      throw std::runtime_error(cairo_status_to_string(status));
  }

  Image snapshot() override { return target_; }

 private:
  static constexpr int kBlack = -1;

  struct State {
    int fill = kBlack, stroke = kBlack;
    double alpha = 1, dashOffset = 0;
    const double* dashes = nullptr;
    int dashCount = 0;
    bool pathIsClip = false;
  };

  void run(const Command& command) {
    const double* a = scene_.args(command);
    const uint32_t ref = command.ref;
    State& state = states_.back();
    switch (command.op) {
      case Op::Save:
        cairo_save(cr_);
        states_.push_back(State(state));
        break;
      case Op::Restore:
        if (states_.size() == 1) break;
        cairo_restore(cr_);
        states_.pop_back();
        break;
      case Op::GlobalAlpha:
        state.alpha = a[0];
        break;
      case Op::Composite:
        cairo_set_operator(cr_, ref ? CAIRO_OPERATOR_ADD : CAIRO_OPERATOR_OVER);
        break;
      case Op::SetTransform:
        cairo_identity_matrix(cr_);
        [[fallthrough]];
      case Op::Transform: {
        const cairo_matrix_t matrix = toMatrix(a);
        cairo_transform(cr_, &matrix);
        break;
      }
      case Op::BeginPath:
        cairo_new_path(cr_);
        break;
      case Op::ClosePath:
        cairo_close_path(cr_);
        break;
      case Op::MoveTo:
        cairo_move_to(cr_, a[0], a[1]);
        break;
      case Op::LineTo:
        cairo_line_to(cr_, a[0], a[1]);
        break;
      case Op::QuadTo: {
        double x, y;
        cairo_get_current_point(cr_, &x, &y);
        cairo_curve_to(cr_, (x + 2 * a[0]) / 3, (y + 2 * a[1]) / 3, (a[2] + 2 * a[0]) / 3,
                       (a[3] + 2 * a[1]) / 3, a[2], a[3]);
        break;
      }
      case Op::CubicTo:
        cairo_curve_to(cr_, a[0], a[1], a[2], a[3], a[4], a[5]);
        break;
      case Op::Fill:
        setFillRule(command);
        setSource(state.fill);
        cairo_fill_preserve(cr_);
        break;
      case Op::Clip:
        setFillRule(command);
        if (clipByFilling_)
          state.pathIsClip = true;
        else
          cairo_clip_preserve(cr_);
        break;
      case Op::Stroke:
        setSource(state.stroke);
        cairo_set_dash(cr_, state.dashes, state.dashCount, state.dashOffset);
        cairo_stroke_preserve(cr_);
        break;
      case Op::FillRect:
        setSource(state.fill);
        setRectangle(a);
        cairo_fill(cr_);
        break;
      case Op::LineWidth:
        cairo_set_line_width(cr_, a[0]);
        break;
      case Op::LineCap:
        cairo_set_line_cap(cr_, cairo_line_cap_t(ref));
        break;
      case Op::LineJoin:
        cairo_set_line_join(cr_, cairo_line_join_t(ref));
        break;
      case Op::LineDash:
        state.dashes = a;
        state.dashCount = ref;
        break;
      case Op::LineDashOffset:
        state.dashOffset = a[0];
        break;
      case Op::FillStyle:
        state.fill = ref;
        break;
      case Op::StrokeStyle:
        state.stroke = ref;
        break;
      case Op::DrawImage:
        drawImage(ref, a);
        break;
      case Op::DrawMesh:
        break;
    }
  }

  void setFillRule(const Command& command) {
    cairo_set_fill_rule(cr_, command.ref ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  }

  // Unlike Canvas, this discards the current path; no workload uses one again afterwards.
  void setRectangle(const double* rect) {
    cairo_new_path(cr_);
    cairo_rectangle(cr_, rect[0], rect[1], rect[2], rect[3]);
  }

  void setSource(int index) {
    static const Paint black;
    const Paint& paint = index == kBlack ? black : scene_.paints[index];
    const double alpha = states_.back().alpha;
    switch (paint.kind) {
      case Paint::Kind::Solid:
        cairo_set_source_rgba(cr_, paint.colour[0], paint.colour[1], paint.colour[2],
                              paint.colour[3] * alpha);
        break;
      case Paint::Kind::Pattern:
        if (alpha != 1) throw Unsupported("globalAlpha on a pattern");
        cairo_set_source(cr_, patterns_[index].get());
        break;
      case Paint::Kind::Linear: {
        const auto [x0, y0, x1, y1] = paint.line;
        cairo_pattern_t* gradient = cairo_pattern_create_linear(x0, y0, x1, y1);
        for (const auto& [offset, c] : paint.stops)
          cairo_pattern_add_color_stop_rgba(gradient, offset, c[0], c[1], c[2], c[3] * alpha);
        cairo_set_source(cr_, gradient);
        cairo_pattern_destroy(gradient);
      }
    }
  }

  void drawImage(uint32_t index, const double* rect) {
    const State& state = states_.back();
    const Image& image = scene_.images[index];
    cairo_matrix_t matrix;
    cairo_matrix_init_scale(&matrix, image.width / rect[2], image.height / rect[3]);
    cairo_matrix_translate(&matrix, -rect[0], -rect[1]);
    cairo_pattern_set_matrix(images_[index].get(), &matrix);
    cairo_set_source(cr_, images_[index].get());

    if (literal_) setRectangle(rect);
    if (!literal_ && !state.pathIsClip) {
      cairo_paint_with_alpha(cr_, state.alpha);
    } else if (state.alpha == 1) {
      cairo_fill(cr_);
    } else {
      cairo_save(cr_);
      cairo_clip(cr_);
      cairo_paint_with_alpha(cr_, state.alpha);
      cairo_restore(cr_);
    }
  }

  const Scene& scene_;
  const bool literal_, clipByFilling_;
  Image target_;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  cairo_t* cr_ = nullptr;                   // valid during drawFrame
  std::vector<Pattern> images_, patterns_;  // one for each image, one for each paint
  std::vector<State> states_;
};

}  // namespace

std::unique_ptr<Backend> makeCairo(const Scene& scene, const Settings& settings) {
  return std::make_unique<Cairo>(scene, settings);
}
