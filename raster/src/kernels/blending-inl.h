// The composite operations, on premultiplied colour.

#if defined(TENDRIL_BLENDING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_BLENDING_INL_H
#undef TENDRIL_BLENDING_INL_H
#else
#define TENDRIL_BLENDING_INL_H
#endif

#include "raster/src/kernels/blend_modes-inl.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

// Channel by channel, stopping at 255.
TENDRIL_INLINE U32 added(U32 a, U32 b) {
  return BitCast(kU32, SaturatedAdd(BitCast(kU8, a), BitCast(kU8, b)));
}

TENDRIL_INLINE Colors source_over(const Colors& source, const Colors& below) {
  return sum_of(source, scaled(below, inverse(alpha_of(source))));
}

// No channel leaves its range, so changes that are negative borrow nothing in the end.
TENDRIL_INLINE U32 changed(U32 pixels, const Colors& change) {
  return BitCast(
      kU32, Add(Add(BitCast(kU16, pixels), change.red_blue), hn::ShiftLeft<8>(change.green_alpha)));
}

// `hidden` is what the source hides of the pixels below.
TENDRIL_INLINE U32 partly_over(U32 below, const Colors& source, const Colors& hidden,
                               Factor weight) {
  return changed(below, {share_of(Sub(source.red_blue, hidden.red_blue), weight),
                         share_of(Sub(source.green_alpha, hidden.green_alpha), weight)});
}

// Any operation up to kLighten, on two channels.
TENDRIL_INLINE U16 composite_pair(Composite operation, U16 source, Factor source_alpha, U16 below,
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
    default:
      return below;
  }
}

inline HWY_NOINLINE U32 composite(Composite operation, U32 source_pixels, U32 below_pixels) {
  if (operation > Composite::kLighten) return blend_by_mode(operation, source_pixels, below_pixels);
  const Colors source = unpack(source_pixels);
  const Colors below = unpack(below_pixels);
  const auto pair = [&](U16 from_source, U16 from_below) TENDRIL_INLINE_LAMBDA {
    return composite_pair(operation, from_source, alpha_of(source), from_below, alpha_of(below));
  };
  return pack({pair(source.red_blue, below.red_blue), pair(source.green_alpha, below.green_alpha)});
}

// A blender's `blend` takes a vector of the source to the target, either with its coverage, from 0
// to 65,535, or wholly covered. Coverage mixes the operation's result with what was there.

template <bool kOpaque>
class OverBlender {
 public:
  TENDRIL_INLINE explicit OverBlender(const Brush& brush)
      : faded_(brush.alpha != 255), half_alpha_(Set(kU16, (brush.alpha * 257 + 1) / 2)) {}

  TENDRIL_INLINE void blend(const Colors& source, Factor coverage, Pixel* target) const {
    const U32 below = LoadU(kU32, target);
    StoreU(partly_over(below, source,
                       kOpaque ? unpack(below) : scaled(unpack(below), alpha_of(source)),
                       MulHigh(coverage, half_alpha_)),
           kU32, target);
  }

  TENDRIL_INLINE void blend(const Colors& source, Pixel* target) const {
    if (faded_) return blend(source, Set(kU16, 65535), target);
    StoreU(pack(kOpaque ? source : source_over(source, unpack(LoadU(kU32, target)))), kU32, target);
  }

 private:
  bool faded_;
  Factor half_alpha_;
};

class AddingBlender {
 public:
  TENDRIL_INLINE explicit AddingBlender(const Brush& /*brush*/) {}

  // Light from part of a pixel is dimmed before it is added, or it would saturate too soon.
  TENDRIL_INLINE static void blend(const Colors& source, Factor coverage, Pixel* target) {
    blend(scaled(source, hn::ShiftRight<8>(coverage)), target);
  }
  TENDRIL_INLINE static void blend(const Colors& source, Pixel* target) {
    StoreU(added(pack(source), LoadU(kU32, target)), kU32, target);
  }
};

class AnyBlender {
 public:
  TENDRIL_INLINE explicit AnyBlender(const Brush& brush)
      : operation_(brush.composite), faded_(brush.alpha != 255), alpha_(Set(kU16, brush.alpha)) {}

  TENDRIL_INLINE void blend(const Colors& source, Factor coverage, Pixel* target) const {
    if (operation_ == Composite::kLighter)
      return AddingBlender::blend(faded(source), coverage, target);
    const U32 below = LoadU(kU32, target);
    const U32 result = composite(operation_, pack(faded(source)), below);
    StoreU(pack(mixed(unpack(below), unpack(result), hn::ShiftRight<1>(coverage))), kU32, target);
  }

  TENDRIL_INLINE void blend(const Colors& source, Pixel* target) const {
    const U32 pixels = pack(faded(source));
    const U32 below = LoadU(kU32, target);
    StoreU(operation_ == Composite::kLighter ? added(pixels, below)
                                             : composite(operation_, pixels, below),
           kU32, target);
  }

 private:
  TENDRIL_INLINE Colors faded(const Colors& source) const {
    return faded_ ? scaled(source, alpha_) : source;
  }

  Composite operation_;
  bool faded_;
  Factor alpha_;
};

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
