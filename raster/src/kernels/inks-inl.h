// An ink lays its colour over a vector of pixels, wherever each lane lies: `place` finds where they
// are in it, `shade` their colours, and `over` blends. A caller takes several vectors through each
// step before the next, which keeps the processor's queues from filling with work that must wait.

#if defined(TENDRIL_INKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_INKS_INL_H
#undef TENDRIL_INKS_INL_H
#else
#define TENDRIL_INKS_INL_H
#endif

#include <bit>

#include "raster/src/kernels/blending-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

class Anchored {
 public:
  TENDRIL_INLINE explicit Anchored(Anchor anchor) : anchor_(anchor) {}

  // The coordinates that `place` takes.
  TENDRIL_INLINE F32 column(int x) const { return Set(kF32, static_cast<float>(x - anchor_.x)); }
  TENDRIL_INLINE F32 row(int y) const { return Set(kF32, static_cast<float>(y - anchor_.y)); }

 private:
  Anchor anchor_;
};

struct Nothing {};

template <bool kOpaque>
class SolidInk : public Anchored {
 public:
  TENDRIL_INLINE explicit SolidInk(Pixel color)
      : Anchored({}),
        pixels_(Set(kU32, color)),
        color_(unpack(pixels_)),
        hiding_(Set(kU16, kExactShares[raster::alpha_of(color)])),
        keeping_(Set(kU16, kExactShares[255 - raster::alpha_of(color)])) {}

  TENDRIL_INLINE Nothing place(F32 /*columns*/, F32 /*rows*/) const { return {}; }
  TENDRIL_INLINE Nothing shade(Nothing /*place*/) const { return {}; }
  TENDRIL_INLINE U32 over(U32 below, Nothing /*source*/) const {
    return kOpaque ? pixels_ : changed(pixels_, share(below, keeping_));
  }
  TENDRIL_INLINE U32 over(U32 below, Nothing /*source*/, Factor weight) const {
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

template <bool kOpaque>
class ShadedInk : public Anchored {
 public:
  TENDRIL_INLINE explicit ShadedInk(Anchor anchor) : Anchored(anchor) {}

  TENDRIL_INLINE U32 over(U32 below, const Colors& source) const {
    return pack(kOpaque ? source : source_over(source, unpack(below)));
  }
  TENDRIL_INLINE U32 over(U32 below, const Colors& source, Factor weight) const {
    return partly_over(below, source,
                       kOpaque ? unpack(below) : scaled(unpack(below), alpha_of(source)), weight);
  }
};

class TwoColorInk : public ShadedInk<true> {
 public:
  TENDRIL_INLINE explicit TwoColorInk(const TwoColorShading& shading)
      : ShadedInk(shading.anchor),
        weight_(shading.weight),
        first_(unpack(Set(kU32, shading.first))),
        last_(unpack(Set(kU32, shading.last))) {}

  TENDRIL_INLINE Factor place(F32 columns, F32 rows) const {
    const F32 weight = ramp_at(weight_, in_row(weight_, rows), columns);
    return low_half(rounded_bits(clamped(weight, 0, 32767)));
  }
  TENDRIL_INLINE Colors shade(Factor weight) const { return mixed(first_, last_, weight); }

 private:
  Ramp weight_;
  Colors first_;
  Colors last_;
};

// A linear gradient whose segments fit in a vector each, so that a shuffle finds every lane's own.
template <bool kOpaque>
class FewStopsInk : public ShadedInk<kOpaque> {
 public:
  struct Place {
    U32 segment;  // as the bytes to look up
    Factor weight;
  };

  TENDRIL_INLINE FewStopsInk(const GradientShading& shading, const GradientSegment* all_segments)
      : ShadedInk<kOpaque>(shading.anchor), t_(shading.u) {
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

  TENDRIL_INLINE Place place(F32 columns, F32 rows) const {
    const F32 t = ramp_at(t_, in_row(t_, rows), columns);
    const auto past = [&](int i) HWY_ATTR {
      return BitCast(kU8, VecFromMask(kF32, Ge(t, Set(kF32, froms_[i]))));
    };
    // Each that is passed counts -1.
    const U32 passed = BitCast(kU32, Add(Add(past(1), past(2)), Add(past(3), Set(kU8, 3))));
    const U32 segment = Xor(hn::ShiftLeft<2>(passed), Set(kU32, 0x0F0E0D0C));
    return {segment, weight_at(t, look_up(starts_, segment), look_up(scales_, segment))};
  }

  TENDRIL_INLINE Colors shade(const Place& place) const {
    const auto mix = [&](U16 firsts, U16 changes) HWY_ATTR {
      return Add(look_up(firsts, place.segment),
                 share_of(look_up(changes, place.segment), place.weight));
    };
    const Colors straight{mix(firsts_.red_blue, changes_.red_blue),
                          mix(firsts_.green_alpha, changes_.green_alpha)};
    return kOpaque ? straight : premultiplied(straight);
  }

 private:
  template <typename Vector>
  TENDRIL_INLINE static Vector look_up(Vector table, U32 bytes) {
    return BitCast(hn::DFromV<Vector>(),
                   TableLookupBytes(BitCast(kU8, table), BitCast(kU8, bytes)));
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
