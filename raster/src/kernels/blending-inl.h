// The composite operations, on premultiplied colour.

#if defined(TENDRIL_BLENDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_BLENDING_INL_H
#undef TENDRIL_BLENDING_INL_H
#else
#define TENDRIL_BLENDING_INL_H
#endif

#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

// Channel by channel, stopping at 255.
HWY_INLINE U32 added(U32 a, U32 b) {
  return BitCast(kU32, SaturatedAdd(BitCast(kU8, a), BitCast(kU8, b)));
}

HWY_INLINE U32 source_over(const Colors& source, U32 below) {
  const Colors kept = scaled(unpack(below), inverse(alpha_of(source)));
  return pack({Add(source.red_blue, kept.red_blue), Add(source.green_alpha, kept.green_alpha)});
}

// Any operation, on two channels.
HWY_INLINE U16 composite_pair(Composite operation, U16 source, Factor source_alpha, U16 below,
                              Factor below_alpha) {
  const U16 source_inside = Mul(source, below_alpha);
  const U16 source_outside = Mul(source, inverse(below_alpha));
  const U16 below_inside = Mul(below, source_alpha);
  const U16 below_outside = Mul(below, inverse(source_alpha));
  const U16 apart = Add(source_outside, below_outside);
  switch (operation) {
    case Composite::kSourceOver:
      return Add(source, over_255(below_outside));
    case Composite::kSourceIn:
      return over_255(source_inside);
    case Composite::kSourceOut:
      return over_255(source_outside);
    case Composite::kSourceAtop:
      return over_255(Add(source_inside, below_outside));
    case Composite::kDestinationOver:
      return Add(below, over_255(source_outside));
    case Composite::kDestinationIn:
      return over_255(below_inside);
    case Composite::kDestinationOut:
      return over_255(below_outside);
    case Composite::kDestinationAtop:
      return over_255(Add(below_inside, source_outside));
    case Composite::kCopy:
      return source;
    case Composite::kXor:
      return over_255(apart);
    case Composite::kLighter:
      return Min(Add(source, below), Set(kU16, 255));
    case Composite::kMultiply:
      return over_255(Add(apart, Mul(source, below)));
    case Composite::kScreen:
      return Sub(Add(source, below), scaled(source, below));
    case Composite::kLighten:
      return over_255(Add(apart, Max(source_inside, below_inside)));
  }
  return below;
}

// Most operations take coverage as more transparency in the source. Those that act outside the
// shape cannot, and mix their result with what was there.
inline HWY_NOINLINE U32 composite(Composite operation, U32 source_pixels, Factor alpha,
                                  Factor coverage, U32 below_pixels) {
  const bool mixes = acts_outside_shape(operation);
  const Colors source = scaled(unpack(source_pixels), mixes ? alpha : scaled(coverage, alpha));
  const Colors below = unpack(below_pixels);
  const auto pair = [&](U16 from_source, U16 from_below) HWY_ATTR {
    const U16 result =
        composite_pair(operation, from_source, alpha_of(source), from_below, alpha_of(below));
    if (!mixes) return result;
    return over_255(Add(Mul(result, coverage), Mul(from_below, inverse(coverage))));
  };
  return pack({pair(source.red_blue, below.red_blue), pair(source.green_alpha, below.green_alpha)});
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
