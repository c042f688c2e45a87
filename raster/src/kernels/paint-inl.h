// Shades spans and composites them. Each shader is compiled into the loop with its blender, so that
// a pixel goes from its source to the target without leaving registers.

#if defined(TENDRIL_PAINT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_PAINT_INL_H
#undef TENDRIL_PAINT_INL_H
#else
#define TENDRIL_PAINT_INL_H
#endif

#include "raster/src/kernels/blending-inl.h"
#include "raster/src/kernels/gradient_shader-inl.h"
#include "raster/src/kernels/texture_shaders-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

class SolidShader {
 public:
  TENDRIL_INLINE explicit SolidShader(const SolidShading& shading)
      : color_(unpack(Set(kU32, shading.color))) {}

  TENDRIL_INLINE void start(int /*x*/, int /*y*/) {}
  TENDRIL_INLINE Colors next() const { return color_; }

 private:
  Colors color_{};
};

class PlaneShader {
 public:
  TENDRIL_INLINE explicit PlaneShader(const PlaneShading& shading) : colors_(shading.colors) {}

  TENDRIL_INLINE void start(int x, int y) { next_ = colors_.at(x, y); }
  TENDRIL_INLINE Colors next() {
    next_ += kLanes;
    return unpack(LoadU(kU32, next_ - kLanes));
  }

 private:
  Plane<Pixel> colors_;
  const Pixel* next_ = nullptr;
};

// Calls whole(pixels) or partial(coverage, pixels) for each vector of a span, in order.
template <typename Whole, typename Partial>
TENDRIL_INLINE void along(const Span& span, Pixel* pixels, const Whole& whole,
                          const Partial& partial) {
  int left = span.right - span.left;
  Factor last_coverage = Set(kU16, 65535);
  if (const std::uint8_t* coverage = span.coverage) {
    for (; left > kLanes; left -= kLanes, pixels += kLanes, coverage += kLanes) {
      partial(load_coverage(coverage), pixels);
    }
    last_coverage = load_coverage(coverage);
  } else {
    for (; left > kLanes; left -= kLanes, pixels += kLanes) whole(pixels);
  }
  // Lanes past the span's end get no coverage, which leaves their pixels as they are.
  partial(And(last_coverage, BitCast(kU16, first_lanes(left))), pixels);
}

template <typename Shader, typename Blender, typename... Sources>
HWY_NOINLINE void paint_spans(std::span<const Span> spans, const Brush& brush,
                              const Plane<Pixel> target, const Sources&... sources) {
  Shader shader(sources...);
  const Blender blender(brush);
  const auto blend = [&](const Span& span) TENDRIL_INLINE_LAMBDA {
    along(
        span, target.at(span.left, span.y),
        [&](Pixel* pixels) TENDRIL_INLINE_LAMBDA { blender.blend(shader.next(), pixels); },
        [&](Factor coverage, Pixel* pixels)
            TENDRIL_INLINE_LAMBDA { blender.blend(shader.next(), coverage, pixels); });
  };
  if constexpr (requires { Shader::kStripPx; }) {
    const int left = std::ranges::min(spans, {}, &Span::left).left;
    const int right = std::ranges::max(spans, {}, &Span::right).right;
    for (int x = left - left % Shader::kStripPx; x < right; x += Shader::kStripPx) {
      for (const Span& span : spans) {
        const Span part = span.cut(x, x + Shader::kStripPx);
        if (part.empty()) continue;
        shader.start(part);
        blend(part);
      }
    }
  } else {
    for (const Span& span : spans) {
      shader.start(span.left, span.y);
      if constexpr (requires { shader.unfiltered(0); } &&
                    std::is_same_v<Blender, OverBlender<true>>) {
        const int count = span.right - span.left;
        if (const Pixel* texels = shader.unfiltered(count);
            texels != nullptr && span.coverage == nullptr && brush.alpha == 255) {
          std::copy_n(texels, count, target.at(span.left, span.y));
          continue;
        }
      }
      blend(span);
    }
  }
}

// Calls paint with the blender for the brush, as a std::type_identity.
template <typename Paint>
TENDRIL_INLINE void with_blender(const Brush& brush, const Paint& paint) {
  if (brush.composite != Composite::kSourceOver) {
    paint(std::type_identity<AnyBlender>{});
  } else if (is_opaque(*brush.shading)) {
    paint(std::type_identity<OverBlender<kOpaqueApart>>{});
  } else {
    paint(std::type_identity<OverBlender<false>>{});
  }
}

template <typename Shader, typename... Sources>
void paint_with(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target,
                const Sources&... sources) {
  with_blender(brush, [&](auto blender) HWY_ATTR {
    paint_spans<Shader, typename decltype(blender)::type>(spans, brush, target, sources...);
  });
}

// Textures go in two steps: find where many vectors' texels are, then fetch and blend them. In one
// loop each fetch would wait on a long chain of arithmetic, and each short span would mispredict.
struct Pending {
  Samples samples;
  alignas(4 * kLanes) std::uint16_t coverage[2 * kLanes];
  Pixel* pixels;
};

template <typename Blender, bool kWhole>
HWY_NOINLINE void paint_pending(std::span<const Pending> queue, const Sampler& sampler, bool tinted,
                                const Brush& brush) {
  const Blender blender(brush);
  const Pixel* texels = sampler.texels;
  const int stride = sampler.stride;
  // Each is blended while the next is fetched. One long chain of steps would fill the processor's
  // queues with work that cannot start.
  Colors fetched = sample(texels, stride, queue.front().samples.neighbours);
  for (const Pending& pending : queue) {
    const Pending& next = &pending == &queue.back() ? pending : (&pending)[1];
    Colors colors = fetched;
    fetched = sample(texels, stride, next.samples.neighbours);
    if (HWY_UNLIKELY(tinted)) colors = scaled(colors, unpack(Load(kU32, pending.samples.tints)));
    if constexpr (kWhole) {
      blender.blend(colors, pending.pixels);
    } else {
      blender.blend(colors, Load(kU16, pending.coverage), pending.pixels);
    }
  }
}

template <bool kWhole>
HWY_NOINLINE void flush(std::span<const Pending> queue, const Sampler& sampler, bool tinted,
                        const Brush& brush) {
  with_blender(brush, [&](auto blender) HWY_ATTR {
    paint_pending<typename decltype(blender)::type, kWhole>(queue, sampler, tinted, brush);
  });
}

template <typename Locator, typename Source>
HWY_NOINLINE void paint_texture(std::span<const Span> spans, const Brush& brush,
                                const Plane<Pixel> target, const Source& source) {
  // Spans are taken in pieces that are sure to fit, so that the inner loops call nothing.
  constexpr int kQueued = 64;
  constexpr int kPiecePx = kQueued / 2 * kLanes;
  Pending wholes[kQueued];
  Pending partials[kQueued];
  Locator locator(source);
  const Span* span = spans.data();
  for (int x = span->left; span != spans.data() + spans.size();) {
    Pending* whole = wholes;
    Pending* partial = partials;
    while (whole <= wholes + kQueued / 2 && partial <= partials + kQueued / 2) {
      const Span piece = span->cut(x, x + kPiecePx);
      locator.start(x, piece.y);
      along(
          piece, target.at(x, piece.y),
          [&](Pixel* pixels) TENDRIL_INLINE_LAMBDA {
            if (locator.skip_clear()) return;
            locator.next(whole->samples);
            whole++->pixels = pixels;
          },
          [&](Factor coverage, Pixel* pixels) TENDRIL_INLINE_LAMBDA {
            if (locator.skip_clear()) return;
            locator.next(partial->samples);
            Store(coverage, kU16, partial->coverage);
            partial++->pixels = pixels;
          });
      x = piece.right;
      if (x < span->right) continue;
      if (++span == spans.data() + spans.size()) break;
      x = span->left;
    }
    if (whole != wholes) flush<true>({wholes, whole}, source.sampler, locator.tinted(), brush);
    if (partial != partials)
      flush<false>({partials, partial}, source.sampler, locator.tinted(), brush);
  }
}

// Rows share their filtering only where they start alike, as long spans mostly do.
bool rows_share_texels(const TextureShading& texture, std::span<const Span> spans) {
  if (texture.u.per_y != 0 || texture.v.per_x != 0) return false;
  if (std::abs(texture.v.per_y) > kTexelUnits) return false;
  if (texture.sampler.u.beyond == Beyond::kTransparent) return false;
  std::size_t pixels = 0;
  for (const Span& span : spans) pixels += span.right - span.left;
  return pixels >= 32 * spans.size();
}

HWY_NOINLINE void paint_upright(std::span<const Span> spans, const Brush& brush,
                                const Plane<Pixel>& target, const TextureShading& texture) {
  FilteredRows rows;
  paint_with<UprightTextureShader>(spans, brush, target, texture, &rows);
}

// Such as a background's: those that are long and wholly covered. Returns the rest.
std::span<const Span> fill_leading(std::span<const Span> spans, Pixel color,
                                   const Plane<Pixel>& target) {
  constexpr int kStep = 4 * kLanes;
  for (; !spans.empty(); spans = spans.subspan(1)) {
    const auto [left, right, y, coverage] = spans.front();
    if (coverage != nullptr || right - left < kStep) break;
    Pixel* const row = target.at(left, y);
    const auto fill_from = [&](int x) TENDRIL_INLINE_LAMBDA {
      TENDRIL_UNROLL
      for (int i = 0; i < kStep; i += kLanes) StoreU(Set(kU32, color), kU32, row + x + i);
    };
    for (int x = 0; x < right - left - kStep; x += kStep) fill_from(x);
    fill_from(right - left - kStep);
  }
  return spans;
}

void paint(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target) {
  if (spans.empty()) return;
  if (const auto* solid = std::get_if<SolidShading>(brush.shading)) {
    if (is_opaque(*brush.shading) && brush.composite == Composite::kSourceOver &&
        brush.alpha == 255)
      spans = fill_leading(spans, solid->color, target);
    paint_with<SolidShader>(spans, brush, target, *solid);
  } else if (const auto* two = std::get_if<TwoColorShading>(brush.shading)) {
    paint_with<TwoColorShader<false>>(spans, brush, target, *two);
  } else if (const auto* gradient = std::get_if<GradientShading>(brush.shading)) {
    paint_with<GradientShader<false>>(spans, brush, target, *gradient, brush.segments);
  } else if (const auto* plane = std::get_if<PlaneShading>(brush.shading)) {
    if (brush.composite == Composite::kLighter && brush.alpha == 255)
      return paint_spans<PlaneShader, AddingBlender>(spans, brush, target, *plane);
    paint_with<PlaneShader>(spans, brush, target, *plane);
  } else if (const auto* mesh = std::get_if<MeshShading>(brush.shading)) {
    paint_texture<MeshLocator>(spans, brush, target, *mesh);
  } else if (const auto& texture = std::get<TextureShading>(*brush.shading); texture.only_shifted) {
    paint_with<ShiftedTextureShader>(spans, brush, target, texture);
  } else if (rows_share_texels(texture, spans)) {
    paint_upright(spans, brush, target, texture);
  } else {
    paint_texture<TextureLocator>(spans, brush, target, texture);
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
