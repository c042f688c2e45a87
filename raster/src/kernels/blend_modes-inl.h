// The blend modes that are defined on straight colour, which is worked in floats from 0 to 1.

#if defined(TENDRIL_BLEND_MODES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_BLEND_MODES_INL_H
#undef TENDRIL_BLEND_MODES_INL_H
#else
#define TENDRIL_BLEND_MODES_INL_H
#endif

#include <tendril/raster/paint.h>

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

struct Rgb {
  F32 red;
  F32 green;
  F32 blue;
};

TENDRIL_INLINE F32 one_minus(F32 value) { return Sub(Set(kF32, 1), value); }

// Of values that are not negative. It is 0 where both are.
TENDRIL_INLINE F32 ratio_up_to_one(F32 part, F32 whole) {
  return Min(Div(part, Max(whole, Set(kF32, 1e-9F))), Set(kF32, 1));
}

TENDRIL_INLINE F32 hard_light(F32 source, F32 below) {
  const F32 lighter = one_minus(Mul(one_minus(below), Mul(one_minus(source), Set(kF32, 2))));
  return IfThenElse(Le(source, Set(kF32, 0.5F)), Mul(below, Add(source, source)), lighter);
}

TENDRIL_INLINE F32 soft_light(F32 source, F32 below) {
  const F32 cubic =
      Mul(Add(Mul(Sub(Mul(below, Set(kF32, 16)), Set(kF32, 12)), below), Set(kF32, 4)), below);
  const F32 lightest = IfThenElse(Le(below, Set(kF32, 0.25F)), cubic, Sqrt(below));
  const F32 range =
      IfThenElse(Le(source, Set(kF32, 0.5F)), Mul(below, one_minus(below)), Sub(lightest, below));
  return Sub(below, Mul(one_minus(Add(source, source)), range));
}

inline HWY_NOINLINE F32 blend_channel(Composite mode, F32 source, F32 below) {
  switch (mode) {
    case Composite::kOverlay:
      return hard_light(below, source);
    case Composite::kDarken:
      return Min(source, below);
    case Composite::kColorDodge:
      return ratio_up_to_one(below, one_minus(source));
    case Composite::kColorBurn:
      return one_minus(ratio_up_to_one(one_minus(below), source));
    case Composite::kHardLight:
      return hard_light(source, below);
    case Composite::kSoftLight:
      return soft_light(source, below);
    case Composite::kDifference:
      return Abs(Sub(source, below));
    default:  // exclusion
      return Add(Mul(source, one_minus(below)), Mul(below, one_minus(source)));
  }
}

TENDRIL_INLINE F32 least_of(const Rgb& c) { return Min(Min(c.red, c.green), c.blue); }
TENDRIL_INLINE F32 most_of(const Rgb& c) { return Max(Max(c.red, c.green), c.blue); }
TENDRIL_INLINE F32 saturation_of(const Rgb& c) { return Sub(most_of(c), least_of(c)); }
TENDRIL_INLINE F32 luminosity_of(const Rgb& c) {
  return Add(Add(Mul(c.red, Set(kF32, 0.3F)), Mul(c.green, Set(kF32, 0.59F))),
             Mul(c.blue, Set(kF32, 0.11F)));
}

// A colour's distance from grey is scaled to the saturation wanted, and then as far as will fit.
TENDRIL_INLINE Rgb with_hue_of(const Rgb& c, F32 saturation, F32 luminosity) {
  const F32 grey = luminosity_of(c);
  const auto room = [](F32 space, F32 reach)
                        TENDRIL_INLINE_LAMBDA { return Div(space, Max(reach, Set(kF32, 1e-4F))); };
  const F32 wanted =
      IfThenElseZero(Gt(saturation_of(c), Zero(kF32)), room(saturation, saturation_of(c)));
  const F32 scale = Min(wanted, Min(room(luminosity, Sub(grey, least_of(c))),
                                    room(one_minus(luminosity), Sub(most_of(c), grey))));
  const auto moved = [&](F32 level) TENDRIL_INLINE_LAMBDA {
    return Add(luminosity, Mul(Sub(level, grey), scale));
  };
  return {moved(c.red), moved(c.green), moved(c.blue)};
}

TENDRIL_INLINE Rgb blend_colors(Composite mode, const Rgb& source, const Rgb& below) {
  using enum Composite;
  if (mode < kHue) {
    return {blend_channel(mode, source.red, below.red),
            blend_channel(mode, source.green, below.green),
            blend_channel(mode, source.blue, below.blue)};
  }
  return with_hue_of(mode == kHue || mode == kColor ? source : below,
                     saturation_of(mode == kSaturation || mode == kColor ? source : below),
                     luminosity_of(mode == kLuminosity ? source : below));
}

template <int kChannel>
TENDRIL_INLINE F32 level_of(U32 pixels) {
  return ConvertTo(kF32,
                   BitCast(kI32, hn::ShiftRight<24>(hn::ShiftLeft<24 - 8 * kChannel>(pixels))));
}

TENDRIL_INLINE Rgb straight_color_of(U32 pixels) {
  const F32 alpha = level_of<3>(pixels);
  return {ratio_up_to_one(level_of<0>(pixels), alpha), ratio_up_to_one(level_of<1>(pixels), alpha),
          ratio_up_to_one(level_of<2>(pixels), alpha)};
}

// The blend shows where both are opaque, and each shows as it is where the other is not.
inline HWY_NOINLINE U32 blend_by_mode(Composite mode, U32 source_pixels, U32 below_pixels) {
  const Rgb source = straight_color_of(source_pixels);
  const Rgb below = straight_color_of(below_pixels);
  const Rgb blend = blend_colors(mode, source, below);
  const F32 both = Div(Mul(level_of<3>(source_pixels), level_of<3>(below_pixels)), Set(kF32, 255));
  const F32 only_source = Sub(level_of<3>(source_pixels), both);
  const F32 only_below = Sub(level_of<3>(below_pixels), both);
  const F32 alpha = Add(Add(only_source, only_below), both);
  const auto byte_of = [&](F32 level) TENDRIL_INLINE_LAMBDA {
    return And(rounded_bits(Min(Max(level, Zero(kF32)), alpha)), Set(kU32, 255));
  };
  const auto mix = [&](F32 from_source, F32 from_below, F32 blended) TENDRIL_INLINE_LAMBDA {
    return byte_of(
        Add(Add(Mul(from_source, only_source), Mul(from_below, only_below)), Mul(blended, both)));
  };
  return Or(Or(mix(source.red, below.red, blend.red),
               hn::ShiftLeft<8>(mix(source.green, below.green, blend.green))),
            Or(hn::ShiftLeft<16>(mix(source.blue, below.blue, blend.blue)),
               hn::ShiftLeft<24>(byte_of(alpha))));
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
