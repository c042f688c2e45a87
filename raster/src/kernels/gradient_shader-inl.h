// Gradients need no table: a vector nearly always lies between the same two stops as the last.

#if defined(TENDRIL_GRADIENT_SHADER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_GRADIENT_SHADER_INL_H
#undef TENDRIL_GRADIENT_SHADER_INL_H
#else
#define TENDRIL_GRADIENT_SHADER_INL_H
#endif

#include <algorithm>
#include <bit>

#include "raster/src/kernels/texture_shaders-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

template <bool kFine>
class TwoColorShader {
 public:
  TENDRIL_INLINE explicit TwoColorShader(const TwoColorShading& shading)
      : walker_(shading.anchor, shading.weight, {}),
        first_(unpack(Set(kU32, shading.first))),
        last_(unpack(Set(kU32, shading.last))) {}

  TENDRIL_INLINE void start(int x, int y) { walker_.start(x, y); }

  TENDRIL_INLINE Colors next() {
    const Factor weight = low_half(rounded_bits(clamped(walker_.u(), 0, 32767)));
    walker_.advance();
    return mixed_as<kFine>(first_, last_, weight);
  }

 private:
  RampWalker walker_;
  Colors first_;
  Colors last_;
};

template <bool kFine>
class GradientShader {
 public:
  TENDRIL_INLINE GradientShader(const GradientShading& shading, const GradientSegment* all_segments)
      : shading_(shading),
        walker_(shading.anchor, shading.u, shading.v),
        segments_(all_segments + shading.first_segment) {
    enter(segments_);
  }

  TENDRIL_INLINE void start(int x, int y) { walker_.start(x, y); }

  TENDRIL_INLINE Colors next() {
    const F32 u = walker_.u();
    const Colors colors = shading_.radial
                              ? radial(u, walker_.v())
                              : at(HWY_UNLIKELY(shading_.conic) ? turns_to(u, walker_.v()) : u);
    walker_.advance();
    return colors;
  }

 private:
  // The angle of (x, y), from 0 to 1. The polynomial is within 0.00001 radians of the arc tangent.
  TENDRIL_INLINE static F32 turns_to(F32 x, F32 y) {
    const F32 slope = Div(Min(Abs(x), Abs(y)), Max(Max(Abs(x), Abs(y)), Set(kF32, 1e-30F)));
    F32 sum = Set(kF32, 0.0208351F);
    TENDRIL_UNROLL
    for (const float term : {-0.085133F, 0.180141F, -0.3302995F, 0.999866F})
      sum = Add(Mul(sum, Mul(slope, slope)), Set(kF32, term));
    F32 turns = Mul(Mul(sum, slope), Set(kF32, 0.15915494F));
    turns = IfThenElse(Gt(Abs(y), Abs(x)), Sub(Set(kF32, 0.25F), turns), turns);
    turns = IfThenElse(Lt(x, Zero(kF32)), Sub(Set(kF32, 0.5F), turns), turns);
    return IfThenElse(Lt(y, Zero(kF32)), Sub(Set(kF32, 1), turns), turns);
  }

  TENDRIL_INLINE void enter(const GradientSegment* segment) {
    segment_ = segment;
    start_ = Set(kF32, segment->start);
    scale_ = Set(kF32, segment->scale);
    first_ = unpack(Set(kU32, std::bit_cast<Pixel>(segment->first)));
    last_ = unpack(Set(kU32, std::bit_cast<Pixel>(segment->last)));
  }

  TENDRIL_INLINE Colors within_segment(F32 t) const {
    return mixed_as<kFine>(first_, last_, weight_at(t, start_, scale_));
  }

  TENDRIL_INLINE Colors across_segments(F32 t) {
    alignas(32) float positions[kLanes];
    alignas(32) float starts[kLanes];
    alignas(32) float scales[kLanes];
    alignas(32) Pixel firsts[kLanes];
    alignas(32) Pixel lasts[kLanes];
    Store(t, kF32, positions);
    const GradientSegment* segment = segment_;
    for (int lane = 0; lane < kLanes; ++lane) {
      const float position = positions[lane];
      if (position < segment->from || position >= segment[1].from) {
        segment = std::ranges::upper_bound(segments_ + 1, segments_ + shading_.segment_count,
                                           position, {}, &GradientSegment::from) -
                  1;
      }
      starts[lane] = segment->start;
      scales[lane] = segment->scale;
      firsts[lane] = std::bit_cast<Pixel>(segment->first);
      lasts[lane] = std::bit_cast<Pixel>(segment->last);
    }
    enter(segment);
    return mixed_as<kFine>(unpack(Load(kU32, firsts)), unpack(Load(kU32, lasts)),
                           weight_at(t, Load(kF32, starts), Load(kF32, scales)));
  }

  TENDRIL_INLINE Colors at(F32 t) {
    const bool within =
        AllTrue(kF32, And(Ge(t, Set(kF32, segment_->from)), Lt(t, Set(kF32, segment_[1].from))));
    const Colors straight = HWY_LIKELY(within) ? within_segment(t) : across_segments(t);
    if (shading_.opaque) return straight;
    if constexpr (kFine) {
      const Factor alpha = alpha_of(straight);
      return {finely_scaled(straight.red_blue, alpha),
              OddEven(alpha, finely_scaled(straight.green_alpha, alpha))};
    }
    return premultiplied(straight);
  }

  // The largest t whose circle passes through (x, y) with a radius of 0 or more. This form of the
  // quadratic's roots loses no digits, and still gives one root when the squared term vanishes.
  TENDRIL_INLINE Colors radial(F32 x, F32 y) {
    const Cone& cone = shading_.cone;
    x = clamped(x, -1e9F, 1e9F);
    y = clamped(y, -1e9F, 1e9F);
    const F32 a = Set(kF32, cone.squared_term);
    const F32 b = Add(Add(Mul(x, Set(kF32, cone.x)), Mul(y, Set(kF32, cone.y))),
                      Set(kF32, cone.radius * cone.growth));
    const F32 c = Sub(Add(Mul(x, x), Mul(y, y)), Set(kF32, cone.radius * cone.radius));
    const F32 q = Add(b, CopySign(Sqrt(Sub(Mul(b, b), Mul(a, c))), b));

    constexpr float kNoRoot = -1e30F;
    const auto if_valid = [&](F32 root) HWY_ATTR {
      const F32 radius = Add(Mul(root, Set(kF32, cone.growth)), Set(kF32, cone.radius));
      // Both tests fail for the NaN that no real root gives.
      const auto valid = And(Lt(Abs(root), Set(kF32, -kNoRoot)), Ge(radius, Set(kF32, -1e-6F)));
      return IfThenElse(valid, root, Set(kF32, kNoRoot));
    };
    const F32 t = Max(if_valid(Div(q, a)), if_valid(Div(c, q)));
    const U16 painted = BitCast(kU16, VecFromMask(kF32, Gt(t, Set(kF32, kNoRoot))));
    const Colors colors = at(t);
    return {And(colors.red_blue, painted), And(colors.green_alpha, painted)};
  }

  const GradientShading& shading_;
  RampWalker walker_;
  const GradientSegment* segments_;
  const GradientSegment* segment_ = nullptr;
  F32 start_;
  F32 scale_;
  Colors first_{};
  Colors last_{};
};

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
