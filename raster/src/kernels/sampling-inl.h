// Bilinear sampling, at 256 steps between texels.

#if defined(TENDRIL_SAMPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_SAMPLING_INL_H
#undef TENDRIL_SAMPLING_INL_H
#else
#define TENDRIL_SAMPLING_INL_H
#endif

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

HWY_INLINE F32 modulo(F32 value, float period) {
  return Sub(value, Mul(Floor(Mul(value, Set(kF32, 1 / period))), Set(kF32, period)));
}

// Rounded bits that name a texel and, in the low byte, the way to the next. The final clamp keeps
// every finite coordinate inside the texture.
HWY_INLINE U32 locate(F32 coordinate, const TexelAxis& axis, float edge) {
  if (axis.beyond == Beyond::kRepeat) {
    coordinate = modulo(coordinate, axis.extent);
  } else if (HWY_UNLIKELY(axis.beyond == Beyond::kMirror)) {
    const F32 there_and_back = modulo(Sub(coordinate, Set(kF32, edge)), 2 * axis.extent);
    const F32 folded = Min(there_and_back, Sub(Set(kF32, 2 * axis.extent), there_and_back));
    coordinate = Add(folded, Set(kF32, edge));
  }
  return rounded_bits(clamped(coordinate, axis.low, axis.high));
}

HWY_INLINE Factor weight_of(U32 located) {
  return And(hn::ShiftLeft<7>(low_half(located)), Set(kU16, 255 << 7));
}

// How much of a sample is inside the texture, where all outside is transparent.
HWY_INLINE Factor share_inside(F32 coordinate, const TexelAxis& axis, bool nearest) {
  if (axis.beyond != Beyond::kTransparent) return Set(kU16, 255);
  const float start = nearest ? -0.5F : -kTexelUnits;
  const float end = nearest ? axis.extent - 0.5F : axis.extent;
  const F32 depth = Min(Sub(coordinate, Set(kF32, start)), Sub(Set(kF32, end), coordinate));
  const F32 share = Mul(depth, Set(kF32, nearest ? 1e6F : 255 / kTexelUnits));
  return low_half(rounded_bits(clamped(share, 0, 255)));
}

// Each of half a vector's lanes' texel with the one on its right. Plain loads beat the gather
// instructions, which are slow on AMD and, since Downfall, on Intel.
HWY_INLINE U32 load_pairs(const Pixel* texels, const std::uint32_t* offsets) {
  constexpr hn::FixedTag<std::uint32_t, 2> kPair;
  constexpr hn::FixedTag<std::uint32_t, 4> kTwoPairs;
  const auto first =
      Combine(kTwoPairs, LoadU(kPair, texels + offsets[1]), LoadU(kPair, texels + offsets[0]));
#if HWY_MAX_BYTES >= 32
  const auto second =
      Combine(kTwoPairs, LoadU(kPair, texels + offsets[3]), LoadU(kPair, texels + offsets[2]));
  return Combine(kU32, second, first);
#else
  return first;
#endif
}

HWY_INLINE Colors sample_row(const Pixel* texels, const std::uint32_t* offsets, Factor weight) {
  const U32 first = load_pairs(texels, offsets);
  const U32 second = load_pairs(texels, offsets + kLanes / 2);
  return mixed(unpack(ConcatEven(kU32, second, first)), unpack(ConcatOdd(kU32, second, first)),
               weight);
}

HWY_INLINE Colors sample(const Sampler& sampler, F32 u, F32 v) {
  const U32 across = locate(u, sampler.u, sampler.edge());
  const U32 down = locate(v, sampler.v, sampler.edge());
  const auto stride = static_cast<std::uint32_t>(sampler.stride);
  const U32 biased =
      Add(Mul(hn::ShiftRight<8>(down), Set(kU32, stride)), hn::ShiftRight<8>(across));
  alignas(32) std::uint32_t offsets[kLanes];
  Store(Sub(biased, Set(kU32, (kRoundingBits >> 8) * (stride + 1))), kU32, offsets);
  keep_in_memory(offsets);

  Colors colors{};
  if (HWY_UNLIKELY(sampler.nearest)) {
    colors = sample_row(sampler.texels, offsets, Zero(kU16));
  } else {
    const Factor rightwards = weight_of(across);
    colors = mixed(sample_row(sampler.texels, offsets, rightwards),
                   sample_row(sampler.texels + stride, offsets, rightwards), weight_of(down));
  }
  if (HWY_UNLIKELY(sampler.u.beyond == Beyond::kTransparent ||
                   sampler.v.beyond == Beyond::kTransparent)) {
    colors = scaled(colors, scaled(share_inside(u, sampler.u, sampler.nearest),
                                   share_inside(v, sampler.v, sampler.nearest)));
  }
  return colors;
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
