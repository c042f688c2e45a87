// Blend2D lacks two things that the workloads need, so this file stands in for them:
//  - Path clipping. A clip that trims one image becomes a fill of the path with that image.
//  - Dashing (the settings are stored but never used). Paths are cut up here, inside the timed
//  region.
#include <blend2d/blend2d.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <span>

#include "backend.h"

namespace {

BLMatrix2D toMatrix(const double* m) { return {m[0], m[1], m[2], m[3], m[4], m[5]}; }

BLRgba32 toRgba(const Colour& colour) {
  const auto byte = [&](int i) { return uint32_t(std::lround(colour[i] * 255)); };
  return {byte(0), byte(1), byte(2), byte(3)};
}

BLImage toImage(const Image& source) {
  BLImage image(source.width, source.height, source.opaque ? BL_FORMAT_XRGB32 : BL_FORMAT_PRGB32);
  BLImageData data;
  image.make_mutable(&data);
  for (int y = 0; y < source.height; ++y)
    std::copy_n(&source.pixels[y * source.width], source.width,
                reinterpret_cast<uint32_t*>(static_cast<char*>(data.pixel_data) + y * data.stride));
  return image;
}

// Cuts the curves of an open path into dashes that are themselves curves.
class Dasher {
 public:
  Dasher(std::span<const double> lengths, double offset, BLPath& out)
      : lengths_(lengths), offset_(offset), out_(out) {}

  void add(const BLPath& path) {
    const BLPoint* p = path.vertex_data();
    for (size_t i = 0; i < path.size(); ++i) {
      switch (path.command_data()[i]) {
        case BL_PATH_CMD_MOVE:
          restart();
          break;
        case BL_PATH_CMD_QUAD:
          addCubic(
              {p[i - 1], mix(p[i - 1], p[i], 2.0 / 3), mix(p[i + 1], p[i], 2.0 / 3), p[i + 1]});
          i += 1;
          break;
        case BL_PATH_CMD_CUBIC:
          addCubic({p[i - 1], p[i], p[i + 1], p[i + 2]});
          i += 2;
          break;
        default:
          throw Unsupported("dashes on straight lines or closed paths");
      }
    }
  }

 private:
  using Cubic = std::array<BLPoint, 4>;

  static BLPoint mix(BLPoint a, BLPoint b, double t) { return a + (b - a) * t; }

  // The polar form: (t, t, t) is a point on the curve, and mixtures give a piece's control points.
  static BLPoint blossom(const Cubic& c, double r, double s, double t) {
    const BLPoint p = mix(c[0], c[1], r), q = mix(c[1], c[2], r), w = mix(c[2], c[3], r);
    return mix(mix(p, q, s), mix(q, w, s), t);
  }

  bool inDash() const { return index_ % 2 == 0; }

  void advance() {
    remaining_ += lengths_[++index_ % lengths_.size()];
    penDown_ = false;
  }

  void restart() {
    if (offset_ < 0) throw Unsupported("a negative dash offset");
    index_ = 0;
    penDown_ = false;
    remaining_ = lengths_[0] - offset_;
    while (remaining_ <= 0) advance();
  }

  void emit(const Cubic& c, double from, double to) {
    if (!penDown_) out_.move_to(blossom(c, from, from, from));
    out_.cubic_to(blossom(c, from, from, to), blossom(c, from, to, to), blossom(c, to, to, to));
    penDown_ = true;
  }

  void addCubic(const Cubic& c) {
    constexpr int kChords = 24;
    BLPoint previous = c[0];
    double from = 0;
    for (int i = 1; i <= kChords; ++i) {
      const double t = double(i) / kChords;
      const BLPoint point = blossom(c, t, t, t), chord = point - previous;
      const double length = std::sqrt(chord.x * chord.x + chord.y * chord.y);
      for (remaining_ -= length; remaining_ < 0; advance()) {
        const double to = t + remaining_ / (length * kChords);
        if (inDash()) emit(c, from, to);
        from = to;
      }
      previous = point;
    }
    if (inDash()) emit(c, from, 1);
  }

  std::span<const double> lengths_;
  double offset_;
  BLPath& out_;
  size_t index_ = 0;
  double remaining_ = 0;
  bool penDown_ = false;
};

class Blend2d final : public Backend {
 public:
  Blend2d(const Scene& scene, const Settings& settings)
      : scene_(scene), target_(scene.width, scene.height, BL_FORMAT_PRGB32) {
    const bool queued = settings.variant == "queued";
    if (!queued && !settings.variant.empty()) throw Unsupported("the variant " + settings.variant);
    if (scene.uses(Op::DrawMesh)) throw Unsupported("drawMesh");
    if (!scene.clipsOnlyTrimImages()) throw Unsupported("path clipping");
    if (scene.uses(Op::Clip))
      std::fputs("blend2d: clipped images are drawn as pattern fills\n", stderr);
    if (scene.uses(Op::LineDash)) std::fputs("blend2d: dashes are cut by the harness\n", stderr);

    for (const Image& image : scene.images) {
      images_.push_back(toImage(image));
      // There is no "do not repeat" mode; padding a transparent border has the same effect.
      decals_.emplace_back(toImage(image.bordered()), BL_EXTEND_MODE_PAD);
    }
    for (const Paint& paint : scene.paints) {
      patterns_.emplace_back();
      if (paint.kind == Paint::Kind::Pattern)
        patterns_.back() = BLPattern(images_[paint.image], BL_EXTEND_MODE_REPEAT,
                                     toMatrix(paint.transform.data()));
    }

    BLContextCreateInfo info{};
    info.thread_count = settings.threads > 1 || queued ? settings.threads : 0;
    if (context_.begin(target_, info) != BL_SUCCESS)
      throw std::runtime_error("cannot begin a context");
    context_.set_pattern_quality(BL_PATTERN_QUALITY_BILINEAR);
    context_.set_stroke_join(BL_STROKE_JOIN_MITER_BEVEL);
    context_.set_stroke_miter_limit(10);
  }

  void drawFrame() override {
    BLContextCookie frameStart;
    context_.save(frameStart);
    dashes_.assign(1, {});
    if (scene_.needsClear) context_.clear_all();
    const Command* end = scene_.commands.data() + scene_.commands.size();
    for (const Command* command = scene_.commands.data(); command < end; ++command) {
      if (command->op == Op::Clip) {
        fillWithImage(command[0], command[1], command[2]);
        command += 2;
      } else {
        run(*command);
      }
    }
    context_.restore(frameStart);
    context_.flush(BL_CONTEXT_FLUSH_SYNC);
    if (context_.accumulated_error_flags())
      throw std::runtime_error("the context reported an error");
  }

  Image snapshot() override {
    BLImageData data;
    target_.get_data(&data);
    Image image{scene_.width, scene_.height, false, {}};
    for (int y = 0; y < image.height; ++y) {
      const auto* row =
          reinterpret_cast<uint32_t*>(static_cast<char*>(data.pixel_data) + y * data.stride);
      image.pixels.insert(image.pixels.end(), row, row + image.width);
    }
    return image;
  }

 private:
  struct Dash {
    std::span<const double> lengths;
    double offset = 0;
  };

  void run(const Command& command) {
    static constexpr BLStrokeCap kCaps[]{BL_STROKE_CAP_BUTT, BL_STROKE_CAP_ROUND,
                                         BL_STROKE_CAP_SQUARE};
    static constexpr BLStrokeJoin kJoins[]{BL_STROKE_JOIN_MITER_BEVEL, BL_STROKE_JOIN_ROUND,
                                           BL_STROKE_JOIN_BEVEL};
    const double* a = scene_.args(command);
    const uint32_t ref = command.ref;
    switch (command.op) {
      case Op::Save:
        context_.save();
        dashes_.push_back(dashes_.back());
        break;
      case Op::Restore:
        if (dashes_.size() == 1) break;
        context_.restore();
        dashes_.pop_back();
        break;
      case Op::GlobalAlpha:
        context_.set_global_alpha(a[0]);
        break;
      case Op::Composite:
        context_.set_comp_op(ref ? BL_COMP_OP_PLUS : BL_COMP_OP_SRC_OVER);
        break;
      case Op::Transform:
        context_.apply_transform(toMatrix(a));
        break;
      case Op::SetTransform:
        context_.set_transform(toMatrix(a));
        break;
      case Op::BeginPath:
        path_.clear();
        break;
      case Op::ClosePath:
        path_.close();
        break;
      case Op::MoveTo:
        path_.move_to(a[0], a[1]);
        break;
      case Op::LineTo:
        path_.line_to(a[0], a[1]);
        break;
      case Op::QuadTo:
        path_.quad_to(a[0], a[1], a[2], a[3]);
        break;
      case Op::CubicTo:
        path_.cubic_to(a[0], a[1], a[2], a[3], a[4], a[5]);
        break;
      case Op::Fill:
        setFillRule(command);
        context_.fill_path(path_);
        break;
      case Op::Stroke:
        stroke();
        break;
      case Op::FillRect:
        context_.fill_rect(a[0], a[1], a[2], a[3]);
        break;
      case Op::LineWidth:
        context_.set_stroke_width(a[0]);
        break;
      case Op::LineCap:
        context_.set_stroke_caps(kCaps[ref]);
        break;
      case Op::LineJoin:
        context_.set_stroke_join(kJoins[ref]);
        break;
      case Op::LineDash:
        dashes_.back().lengths = {a, ref};
        break;
      case Op::LineDashOffset:
        dashes_.back().offset = a[0];
        break;
      case Op::FillStyle:
        setStyle(BL_CONTEXT_STYLE_SLOT_FILL, ref);
        break;
      case Op::StrokeStyle:
        setStyle(BL_CONTEXT_STYLE_SLOT_STROKE, ref);
        break;
      case Op::DrawImage:
        context_.blit_image(BLRect(a[0], a[1], a[2], a[3]), images_[ref]);
        break;
      case Op::Clip:
      case Op::DrawMesh:
        break;
    }
  }

  void setFillRule(const Command& command) {
    context_.set_fill_rule(command.ref ? BL_FILL_RULE_EVEN_ODD : BL_FILL_RULE_NON_ZERO);
  }

  void setStyle(BLContextStyleSlot slot, uint32_t index) {
    const Paint& paint = scene_.paints[index];
    switch (paint.kind) {
      case Paint::Kind::Solid:
        context_.set_style(slot, toRgba(paint.colour));
        break;
      case Paint::Kind::Pattern:
        context_.set_style(slot, patterns_[index]);
        break;
      case Paint::Kind::Linear: {
        stops_.clear();
        for (const auto& stop : paint.stops) stops_.emplace_back(stop.offset, toRgba(stop.colour));
        const auto [x0, y0, x1, y1] = paint.line;
        context_.set_style(slot, BLGradient(BLLinearGradientValues(x0, y0, x1, y1),
                                            BL_EXTEND_MODE_PAD, stops_.data(), stops_.size()));
      }
    }
  }

  void stroke() {
    const Dash& dash = dashes_.back();
    if (!dash.lengths.empty()) {
      dashedPath_.clear();
      Dasher(dash.lengths, dash.offset, dashedPath_).add(path_);
    }
    context_.stroke_path(dash.lengths.empty() ? path_ : dashedPath_);
  }

  // Scissoring to the image's bounds spares the part of the path that the image does not reach.
  // The restore that follows undoes it.
  void fillWithImage(const Command& clip, const Command& transform, const Command& draw) {
    const double* rect = scene_.args(draw);
    const Image& image = scene_.images[draw.ref];
    BLMatrix2D matrix = toMatrix(scene_.args(transform));
    matrix.translate(rect[0], rect[1]);
    matrix.scale(rect[2] / image.width, rect[3] / image.height);
    matrix.translate(-1, -1);

    const double w = image.width + 2, h = image.height + 2;
    const BLPoint p = matrix.map_point(0, 0), q = matrix.map_point(w, 0),
                  r = matrix.map_point(0, h), s = matrix.map_point(w, h);
    const auto [left, right] = std::minmax({p.x, q.x, r.x, s.x});
    const auto [top, bottom] = std::minmax({p.y, q.y, r.y, s.y});
    const int x = std::floor(left), y = std::floor(top);
    context_.clip_to_rect(BLRectI(x, y, std::ceil(right) - x, std::ceil(bottom) - y));

    decals_[draw.ref].set_transform(matrix);
    setFillRule(clip);
    context_.fill_path(path_, decals_[draw.ref]);
  }

  const Scene& scene_;
  BLImage target_;
  BLContext context_;
  BLPath path_, dashedPath_;
  std::vector<BLImage> images_;
  std::vector<BLPattern> decals_, patterns_;  // one for each image, one for each paint
  std::vector<BLGradientStop> stops_;
  std::vector<Dash> dashes_;
};

}  // namespace

std::unique_ptr<Backend> makeBlend2d(const Scene& scene, const Settings& settings) {
  return std::make_unique<Blend2d>(scene, settings);
}
