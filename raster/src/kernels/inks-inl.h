// An ink lays its colour over a vector of pixels, wherever each lane lies. `column` and `row` give
// the coordinates that `over` takes, and its weight is in 32,768ths.

#if defined(TENDRIL_INKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_INKS_INL_H
#undef TENDRIL_INKS_INL_H
#else
#define TENDRIL_INKS_INL_H
#endif

#include <bit>

#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

TENDRIL_INLINE U16 share_of(U16 value, Factor weight) {
  return BitCast(kU16, MulFixedPoint15(BitCast(kI16, value), BitCast(kI16, weight)));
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

class Anchored {
 public:
  TENDRIL_INLINE explicit Anchored(Anchor anchor) : anchor_(anchor) {}

  TENDRIL_INLINE F32 column(int x) const { return Set(kF32, static_cast<float>(x - anchor_.x)); }
  TENDRIL_INLINE F32 row(int y) const { return Set(kF32, static_cast<float>(y - anchor_.y)); }

 private:
  Anchor anchor_;
};

template <bool kOpaque>
class SolidInk : public Anchored {
 public:
  TENDRIL_INLINE explicit SolidInk(Pixel color)
      : Anchored({}),
        pixels_(Set(kU32, color)),
        color_(unpack(pixels_)),
        hiding_(Set(kU16, kExactShares[raster::alpha_of(color)])),
        keeping_(Set(kU16, kExactShares[255 - raster::alpha_of(color)])) {}

  TENDRIL_INLINE U32 over(U32 below, F32 /*columns*/, F32 /*rows*/) const {
    return kOpaque ? pixels_ : changed(pixels_, share(below, keeping_));
  }
  TENDRIL_INLINE U32 over(U32 below, F32 /*columns*/, F32 /*rows*/, Factor weight) const {
    return partly_over(below, color_, kOpaque ? unpack(below) : share(below, hiding_), weight);
  }

 private:
  TENDRIL_INLINE static Colors share(U32 pixels, Factor weight) {
    const Colors colors = unpack(pixels);
    return {share_of(colors.red_blue, weight), share_of(colors.green_alpha, weight)};
  }

  U32 pixels_;
  Colors color_;
  Factor hiding_;
  Factor keeping_;
};

class TwoColorInk : public Anchored {
 public:
  TENDRIL_INLINE explicit TwoColorInk(const TwoColorShading& shading)
      : Anchored(shading.anchor),
        weight_(shading.weight),
        first_(unpack(Set(kU32, shading.first))),
        last_(unpack(Set(kU32, shading.last))) {}

  TENDRIL_INLINE U32 over(U32 /*below*/, F32 columns, F32 rows) const {
    return pack(at(columns, rows));
  }
  TENDRIL_INLINE U32 over(U32 below, F32 columns, F32 rows, Factor weight) const {
    return partly_over(below, at(columns, rows), unpack(below), weight);
  }

 private:
  TENDRIL_INLINE Colors at(F32 columns, F32 rows) const {
    const F32 weight = ramp_at(weight_, in_row(weight_, rows), columns);
    return mixed(first_, last_, low_half(rounded_bits(clamped(weight, 0, 32767))));
  }

  Ramp weight_;
  Colors first_;
  Colors last_;
};

// A linear gradient whose segments fit in a vector each, so that a shuffle finds every lane's own.
template <bool kOpaque>
class FewStopsInk : public Anchored {
 public:
  TENDRIL_INLINE FewStopsInk(const GradientShading& shading, const GradientSegment* all_segments)
      : Anchored(shading.anchor), t_(shading.u) {
    alignas(16) float numbers[2][kFewSegments];
    alignas(16) Pixel colors[2][kFewSegments];
    for (std::uint32_t i = 0; i < kFewSegments; ++i) {
      // Those past the last are never reached.
      const GradientSegment& segment =
          all_segments[shading.first_segment + std::min(i, shading.segment_count)];
      froms_[i] = segment.from;
      numbers[0][i] = segment.start;
      numbers[1][i] = segment.scale;
      colors[0][i] = std::bit_cast<Pixel>(segment.first);
      colors[1][i] = std::bit_cast<Pixel>(segment.last);
    }
    starts_ = LoadDup128(kF32, numbers[0]);
    scales_ = LoadDup128(kF32, numbers[1]);
    firsts_ = unpack(LoadDup128(kU32, colors[0]));
    const Colors lasts = unpack(LoadDup128(kU32, colors[1]));
    changes_ = {Sub(lasts.red_blue, firsts_.red_blue), Sub(lasts.green_alpha, firsts_.green_alpha)};
  }

  TENDRIL_INLINE U32 over(U32 below, F32 columns, F32 rows) const {
    const Colors source = at(columns, rows);
    if constexpr (kOpaque) return pack(source);
    return changed(pack(source), scaled(unpack(below), inverse(alpha_of(source))));
  }
  TENDRIL_INLINE U32 over(U32 below, F32 columns, F32 rows, Factor weight) const {
    const Colors source = at(columns, rows);
    return partly_over(below, source,
                       kOpaque ? unpack(below) : scaled(unpack(below), alpha_of(source)), weight);
  }

 private:
  TENDRIL_INLINE Colors at(F32 columns, F32 rows) const {
    const F32 t = ramp_at(t_, in_row(t_, rows), columns);
    const auto past = [&](int i) HWY_ATTR {
      return BitCast(kU8, VecFromMask(kF32, Ge(t, Set(kF32, froms_[i]))));
    };
    const U32 segment = BitCast(kU32, Sub(Sub(Sub(Zero(kU8), past(1)), past(2)), past(3)));
    const auto order = BitCast(kU8, Or(hn::ShiftLeft<2>(segment), Set(kU32, 0x03020100)));
    const auto own = [&](auto table) HWY_ATTR {
      return BitCast(hn::DFromV<decltype(table)>(), TableLookupBytes(BitCast(kU8, table), order));
    };
    const Factor weight = weight_at(t, own(starts_), own(scales_));
    const Colors straight{
        Add(own(firsts_.red_blue), share_of(own(changes_.red_blue), weight)),
        Add(own(firsts_.green_alpha), share_of(own(changes_.green_alpha), weight))};
    return kOpaque ? straight : premultiplied(straight);
  }

  Ramp t_;
  float froms_[kFewSegments];
  F32 starts_;
  F32 scales_;
  Colors firsts_{};
  Colors changes_{};
};

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
