// Shades and composites in 256ths of a level, and rounds once at the end: for dithering, which must
// see what rounding drops, and for textures that sum several samples.

#if defined(TENDRIL_FINE_PAINT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_FINE_PAINT_INL_H
#undef TENDRIL_FINE_PAINT_INL_H
#else
#define TENDRIL_FINE_PAINT_INL_H
#endif

#include "raster/src/kernels/blending-inl.h"
#include "raster/src/kernels/gradient_shader-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

TENDRIL_INLINE Colors widened(U32 pixels) {
  const U16 pairs = BitCast(kU16, pixels);
  return {hn::ShiftLeft<8>(pairs), And(pairs, Set(kU16, 0xFF00))};
}

// A layer's colours, or a mesh's.
class FinePlaneShader {
 public:
  TENDRIL_INLINE explicit FinePlaneShader(const MeshPlanes& planes)
      : colors_(planes.colors), green_alpha_(planes.fine_green_alpha.first) {}

  TENDRIL_INLINE void start(int x, int y) { offset_ = colors_.at(x, y) - colors_.first; }
  TENDRIL_INLINE Colors next() {
    const std::ptrdiff_t at = offset_;
    offset_ += kLanes;
    const U32 first = LoadU(kU32, colors_.first + at);
    if (green_alpha_ == nullptr) return widened(first);
    return {BitCast(kU16, first), BitCast(kU16, LoadU(kU32, green_alpha_ + at))};
  }

 private:
  Plane<Pixel> colors_;
  const Pixel* green_alpha_;
  std::ptrdiff_t offset_ = 0;  // the planes are laid out alike
};

// Bayer's matrix of 8 x 8, with each row twice over.
constexpr std::array<std::uint8_t, 8 * 16> kDitherOrder = [] {
  std::array<std::uint8_t, 8 * 16> order{};
  for (int i = 0; i < 8 * 16; ++i) {
    const int y = i / 16;
    for (int bit = 0; bit < 3; ++bit) {
      order[i] =
          static_cast<std::uint8_t>(order[i] << 2 | ((i ^ y) >> bit & 1) << 1 | (y >> bit & 1));
    }
  }
  return order;
}();

// What is added before rounding down. It keeps 12 away from either end, more than the arithmetic
// loses, so that a colour which needs no rounding stays as it is.
TENDRIL_INLINE Factor thresholds_from(int x, int y, std::uint8_t shift) {
  const U16 order = load_coverage(&kDitherOrder[(y & 7) * 16 + (x & 7)]);
  const U16 moved = And(Add(order, Set(kU16, shift)), Set(kU16, 63));
  return Add(hn::ShiftRight<4>(Mul(moved, Set(kU16, 59))), Set(kU16, 12));
}

TENDRIL_INLINE Colors rounded(const Colors& fine, Factor threshold) {
  const U16 red_blue = hn::ShiftRight<8>(SaturatedAdd(fine.red_blue, threshold));
  const U16 green_alpha = hn::ShiftRight<8>(SaturatedAdd(fine.green_alpha, threshold));
  const Factor alpha = spread_bytes<2, 3>(green_alpha);
  return {Min(red_blue, alpha), Min(green_alpha, alpha)};
}

// The operations that light and shade are drawn with are worked finely. For the rest, only the
// source is.
template <bool kOnlyOver>
class FineBlender {
 public:
  TENDRIL_INLINE explicit FineBlender(const Brush& brush)
      : plain_(brush),
        operation_(brush.composite),
        dither_(brush.dither),
        faded_(brush.alpha != 255),
        fading_(Set(kU16, 65535 - brush.alpha * 257)),
        least_green_alpha_(BitCast(kU16, Set(kU32, is_opaque(*brush.shading) ? 0xFF000000U : 0))) {}

  TENDRIL_INLINE Factor thresholds(int x, int y) const {
    return dither_ ? thresholds_from(x, y, *dither_) : Set(kU16, 128);
  }

  TENDRIL_INLINE void blend(const Colors& source, Factor coverage, Factor threshold,
                            Pixel* target) const {
    // Edges are rounded plainly, so that two which share a pixel still add up.
    threshold = IfThenElse(Eq(coverage, Set(kU16, 65535)), threshold, Set(kU16, 128));
    if (!is_fine()) return plain_.blend(rounded(source, threshold), coverage, target);
    const Factor hidden = Not(Sub(coverage, MulHigh(coverage, fading_)));
    const U16 green_alpha = Max(source.green_alpha, least_green_alpha_);
    composite({Sub(source.red_blue, MulHigh(source.red_blue, hidden)),
               Sub(green_alpha, MulHigh(green_alpha, hidden))},
              threshold, target);
  }

  TENDRIL_INLINE void blend(const Colors& source, Factor threshold, Pixel* target) const {
    if (faded_ || !is_fine()) return blend(source, Set(kU16, 65535), threshold, target);
    composite({source.red_blue, Max(source.green_alpha, least_green_alpha_)}, threshold, target);
  }

 private:
  TENDRIL_INLINE bool is(Composite operation) const {
    return (kOnlyOver ? Composite::kSourceOver : operation_) == operation;
  }
  TENDRIL_INLINE bool is_fine() const {
    using enum Composite;
    return is(kSourceOver) || is(kLighter) || is(kScreen) || is(kMultiply);
  }

  TENDRIL_INLINE void composite(const Colors& source, Factor threshold, Pixel* target) const {
    const Colors below = unpack(LoadU(kU32, target));
    const auto pair = [&](U16 from_source, U16 from_below) TENDRIL_INLINE_LAMBDA {
      const U16 whole = hn::ShiftLeft<8>(from_below);
      if (is(Composite::kLighter)) return SaturatedAdd(whole, from_source);
      const U16 clear = SaturatedSub(Set(kU16, 255 << 8),
                                     is(Composite::kScreen) ? from_source : alpha_of(source));
      const U16 over = SaturatedAdd(MulHigh(Or(whole, from_below), clear), from_source);
      if (!is(Composite::kMultiply)) return over;
      return SaturatedSub(
          over, MulHigh(Mul(Sub(alpha_of(below), from_below), Set(kU16, 257)), from_source));
    };
    const Colors result{pair(source.red_blue, below.red_blue),
                        pair(source.green_alpha, below.green_alpha)};
    StoreU(pack(rounded(result, threshold)), kU32, target);
  }

  AnyBlender plain_;
  Composite operation_;
  Dither dither_;
  bool faded_;
  Factor fading_;
  U16 least_green_alpha_;  // nothing may show through an opaque source: it may never have been
                           // drawn
};

// Lanes past the span's end get none, which leaves their pixels as they are.
TENDRIL_INLINE Factor coverage_from(int x, const Span& span) {
  return And(
      span.coverage == nullptr ? Set(kU16, 65535) : load_coverage(span.coverage + (x - span.left)),
      BitCast(kU16, first_lanes(std::min(span.right - x, kLanes))));
}

template <typename Shader, typename Blender, typename... Sources>
HWY_NOINLINE void paint_by(std::span<const Span> spans, const Brush& brush,
                           const Plane<Pixel> target, const Sources&... sources) {
  Shader shader(sources...);
  const Blender blender(brush);
  for (const Span span : spans) {
    shader.start(span.left, span.y);
    Pixel* pixels = target.at(span.left, span.y);
    // The pattern repeats after two vectors at most.
    Factor threshold = blender.thresholds(span.left, span.y);
    const Factor alternation =
        kLanes == 8 ? Zero(kU16) : Xor(threshold, blender.thresholds(span.left + kLanes, span.y));
    const int whole_until = span.coverage == nullptr ? span.right - kLanes : span.left;
    int x = span.left;
    for (; x < whole_until;
         x += kLanes, pixels += kLanes, threshold = Xor(threshold, alternation)) {
      blender.blend(shader.next(), threshold, pixels);
    }
    for (; x < span.right; x += kLanes, pixels += kLanes, threshold = Xor(threshold, alternation)) {
      blender.blend(shader.next(), coverage_from(x, span), threshold, pixels);
    }
  }
}

template <typename Shader, typename... Sources>
void paint_finely_with(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target,
                       const Sources&... sources) {
  if (brush.composite == Composite::kSourceOver) {
    paint_by<Shader, FineBlender<true>>(spans, brush, target, sources...);
  } else {
    paint_by<Shader, FineBlender<false>>(spans, brush, target, sources...);
  }
}

// Textures are queued a vector at a time, and each tap goes through the whole queue. In one loop,
// each fetch would wait on a long chain of arithmetic.
struct Queued {
  alignas(4 * kLanes) float u[kLanes];
  alignas(4 * kLanes) float v[kLanes];
  alignas(4 * kLanes) std::uint16_t coverage[2 * kLanes];
  alignas(4 * kLanes) std::uint16_t weight[2 * kLanes];
  Neighbours neighbours;
  StoredColors sum;
  alignas(4 * kLanes) std::uint32_t slope[kLanes];  // 0 where the last tap's texels are alike
  int x;
  int y;
};

TENDRIL_INLINE Colors part_of(U32 pixels, Factor weight) {
  const Colors fine = widened(pixels);
  return {MulHigh(fine.red_blue, weight), MulHigh(fine.green_alpha, weight)};
}

template <bool kNotesSlope>
HWY_NOINLINE void add_tap(std::span<Queued> queue, const Tap tap) {
  const Sampler& sampler = tap.sampler;
  const bool fades_out =
      sampler.u.beyond == Beyond::kTransparent || sampler.v.beyond == Beyond::kTransparent;
  for (Queued& queued : queue) {
    const F32 u = Add(Mul(Load(kF32, queued.u), Set(kF32, tap.scale_u)), Set(kF32, tap.shift_u));
    const F32 v = Add(Mul(Load(kF32, queued.v), Set(kF32, tap.scale_v)), Set(kF32, tap.shift_v));
    find_neighbours(sampler, u, v, queued.neighbours);
    const Factor weight = Set(kU16, tap.weight);
    Store(HWY_UNLIKELY(fades_out) ? MulHigh(weight, BitCast(kU16, share_inside(sampler, u, v)))
                                  : weight,
          kU16, queued.weight);
  }
  for (Queued& queued : queue) {
    const Factor rightwards = hn::ShiftLeft<1>(Load(kU16, queued.neighbours.rightwards));
    const Factor weight = Load(kU16, queued.weight);
    const Factor lower_weight =
        MulHigh(weight, hn::ShiftLeft<1>(Load(kU16, queued.neighbours.downwards)));
    const TexelPairs upper = fetch_pairs(sampler.texels, queued.neighbours);
    const TexelPairs lower = fetch_pairs(sampler.texels + sampler.stride, queued.neighbours);
    if constexpr (kNotesSlope) {
      Store(Or(Or(Xor(upper.left, upper.right), Xor(lower.left, lower.right)),
               Xor(upper.left, lower.left)),
            kU32, queued.slope);
    }
    const auto weighed = [&](const TexelPairs& row, Factor row_weight) TENDRIL_INLINE_LAMBDA {
      const Factor right_weight = MulHigh(row_weight, rightwards);
      return sum_of(part_of(row.left, Sub(row_weight, right_weight)),
                    part_of(row.right, right_weight));
    };
    queued.sum.store(sum_of(sum_of(queued.sum.load(), weighed(upper, Sub(weight, lower_weight))),
                            weighed(lower, lower_weight)));
  }
}

template <typename Blender>
HWY_NOINLINE void blend_queued(std::span<const Queued> queue, const Brush& brush,
                               const Plane<Pixel> target) {
  const auto* mesh = std::get_if<MeshShading>(brush.shading);
  const bool tinted = mesh != nullptr && mesh->planes.colors.first != nullptr;
  FinePlaneShader tints(tinted ? mesh->planes : MeshPlanes{});
  const Blender blender(brush);
  // Each tap's products were rounded down. Nothing must stay nothing.
  const U16 lost = Set(kU16, static_cast<std::uint16_t>(2 * brush.taps.size()));
  for (const Queued& queued : queue) {
    Colors colors = queued.sum.load();
    colors = sum_of(colors, {Min(colors.red_blue, lost), Min(colors.green_alpha, lost)});
    Factor threshold = blender.thresholds(queued.x, queued.y);
    if (tinted) {
      tints.start(queued.x, queued.y);
      const Colors tint = tints.next();
      colors = {finely_scaled(colors.red_blue, tint.red_blue),
                finely_scaled(colors.green_alpha, tint.green_alpha)};
    } else if (brush.dither) {
      // A flat colour has no bands to break up.
      const U16 flat = BitCast(kU16, VecFromMask(kU32, Eq(Load(kU32, queued.slope), Zero(kU32))));
      threshold = IfVecThenElse(flat, Set(kU16, 128), threshold);
    }
    blender.blend(colors, Load(kU16, queued.coverage), threshold, target.at(queued.x, queued.y));
  }
}

void paint_queued(std::span<Queued> queue, const Brush& brush, const Plane<Pixel>& target) {
  for (const Tap& tap : brush.taps)
    (brush.dither && &tap == &brush.taps.back() ? add_tap<true> : add_tap<false>)(queue, tap);
  (brush.composite == Composite::kSourceOver
       ? blend_queued<FineBlender<true>>
       : blend_queued<FineBlender<false>>)(queue, brush, target);
}

// locate(x, y, queued) stores the coordinates of a vector, or is false if it can be left out.
template <typename Locate>
TENDRIL_INLINE void paint_by_taps(std::span<const Span> spans, const Brush& brush,
                                  const Plane<Pixel>& target, const Locate& locate) {
  Queued queue[48];
  Queued* end = queue;
  for (const Span& span : spans) {
    for (int x = span.left; x < span.right; x += kLanes) {
      if (!locate(x, span.y, *end)) continue;
      Store(coverage_from(x, span), kU16, end->coverage);
      end->sum.store({Zero(kU16), Zero(kU16)});
      end->x = x;
      end->y = span.y;
      if (++end != std::end(queue)) continue;
      paint_queued(queue, brush, target);
      end = queue;
    }
  }
  if (end != queue) paint_queued({queue, end}, brush, target);
}

void paint_finely(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target) {
  if (const auto* two = std::get_if<TwoColorShading>(brush.shading)) {
    paint_finely_with<TwoColorShader<true>>(spans, brush, target, *two);
  } else if (const auto* gradient = std::get_if<GradientShading>(brush.shading)) {
    paint_finely_with<GradientShader<true>>(spans, brush, target, *gradient, brush.segments);
  } else if (const auto* texture = std::get_if<TextureShading>(brush.shading)) {
    RampWalker walker(texture->anchor, texture->u, texture->v);
    paint_by_taps(spans, brush, target, [&](int x, int y, Queued& queued) TENDRIL_INLINE_LAMBDA {
      walker.start(x, y);
      Store(walker.u(), kF32, queued.u);
      Store(walker.v(), kF32, queued.v);
      return true;
    });
  } else if (const auto* layer = std::get_if<PlaneShading>(brush.shading)) {
    paint_finely_with<FinePlaneShader>(spans, brush, target, MeshPlanes{.colors = layer->colors});
  } else if (const MeshPlanes planes = std::get<MeshShading>(*brush.shading).planes;
             brush.taps.empty()) {
    paint_finely_with<FinePlaneShader>(spans, brush, target, planes);
  } else {
    const std::optional<InkRows> ink = std::get<MeshShading>(*brush.shading).ink_rows;
    paint_by_taps(spans, brush, target, [&](int x, int y, Queued& queued) TENDRIL_INLINE_LAMBDA {
      Store(LoadU(kF32, planes.u.at(x, y)), kF32, queued.u);
      Store(LoadU(kF32, planes.v.at(x, y)), kF32, queued.v);
      return !is_clear(ink, queued.v);
    });
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
