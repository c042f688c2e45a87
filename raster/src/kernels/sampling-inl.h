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

TENDRIL_INLINE F32 modulo(F32 value, float period, float per_period) {
  return Sub(value, Mul(Floor(Mul(value, Set(kF32, per_period))), Set(kF32, period)));
}

// Rounded bits that name a texel and, in the low byte, the way to the next. The final clamp keeps
// every finite coordinate inside the texture.
TENDRIL_INLINE U32 locate(F32 coordinate, const TexelAxis& axis, float edge) {
  if (axis.beyond != Beyond::kClamp) {
    if (HWY_LIKELY(axis.beyond == Beyond::kRepeat)) {
      coordinate = modulo(coordinate, axis.extent, axis.per_extent);
    } else if (axis.beyond == Beyond::kMirror) {
      const F32 there_and_back =
          modulo(Sub(coordinate, Set(kF32, edge)), 2 * axis.extent, axis.per_extent / 2);
      const F32 folded = Min(there_and_back, Sub(Set(kF32, 2 * axis.extent), there_and_back));
      coordinate = Add(folded, Set(kF32, edge));
    }
  }
  return rounded_bits(clamped(coordinate, axis.low, axis.high));
}

// The next texel's share, in 32,768ths, of what `locate` found.
TENDRIL_INLINE Factor weight_of(U32 located, const Sampler& sampler) {
  return And(hn::ShiftLeft<7>(low_half(located)), Set(kU16, sampler.nearest ? 0 : 255 << 7));
}

// How much of a sample is inside the texture, where all outside is transparent.
TENDRIL_INLINE Factor share_inside(F32 coordinate, const TexelAxis& axis, bool nearest) {
  if (axis.beyond != Beyond::kTransparent) return Set(kU16, 255);
  const float start = nearest ? -0.5F : -kTexelUnits;
  const float end = nearest ? axis.extent - 0.5F : axis.extent;
  const F32 depth = Min(Sub(coordinate, Set(kF32, start)), Sub(Set(kF32, end), coordinate));
  const F32 share = Mul(depth, Set(kF32, nearest ? 1e6F : 255 / kTexelUnits));
  return low_half(rounded_bits(clamped(share, 0, 255)));
}

// Both axes together, as a pixel to multiply by.
TENDRIL_INLINE U32 share_inside(const Sampler& sampler, F32 u, F32 v) {
  const Factor share = scaled(share_inside(u, sampler.u, sampler.nearest),
                              share_inside(v, sampler.v, sampler.nearest));
  return pack({share, share});
}

// Whether a vector of samples is sure to be transparent.
TENDRIL_INLINE bool is_clear(const std::optional<InkRows>& ink, const float* vs) {
  if (!ink) return false;
  const F32 v = LoadU(kF32, vs);
  const auto is_in = [&](const InkRows::Range& rows) HWY_ATTR {
    return And(Gt(v, Set(kF32, rows.from)), Lt(v, Set(kF32, rows.to)));
  };
  return AllFalse(kF32, Or(is_in(ink->upper), is_in(ink->lower)));
}

// Where a vector of samples is: the texel above and left of each, and the way on from it.
struct Neighbours {
  alignas(4 * kLanes) std::uint32_t offsets[kLanes];
  alignas(4 * kLanes) std::uint16_t rightwards[2 * kLanes];
  alignas(4 * kLanes) std::uint16_t downwards[2 * kLanes];
};

TENDRIL_INLINE void find_neighbours(const Sampler& sampler, F32 u, F32 v, Neighbours& neighbours) {
  const U32 across = locate(u, sampler.u, sampler.edge());
  const U32 down = locate(v, sampler.v, sampler.edge());
  const auto stride = static_cast<std::uint32_t>(sampler.stride);
  const U32 biased =
      Add(Mul(hn::ShiftRight<8>(down), Set(kU32, stride)), hn::ShiftRight<8>(across));
  Store(Sub(biased, Set(kU32, (kRoundingBits >> 8) * (stride + 1))), kU32, neighbours.offsets);
  Store(weight_of(across, sampler), kU16, neighbours.rightwards);
  Store(weight_of(down, sampler), kU16, neighbours.downwards);
}

// Each 128 bits start with the texel of that one of their lanes, and go on to the right. Plain
// loads beat the gather instructions, which are slow on AMD and, since Downfall, on Intel.
TENDRIL_INLINE U32 load_fours(const Pixel* texels, const Neighbours& neighbours, int lane) {
  constexpr hn::FixedTag<std::uint32_t, 4> kFour;
  const auto first = LoadU(kFour, texels + neighbours.offsets[lane]);
#if HWY_MAX_BYTES >= 32
  return Combine(kU32, LoadU(kFour, texels + neighbours.offsets[lane + 4]), first);
#else
  return first;
#endif
}

// The texels on either side of each sample.
struct TexelPairs {
  U32 left;
  U32 right;
};

TENDRIL_INLINE TexelPairs fetch_pairs(const Pixel* texels, const Neighbours& neighbours) {
  const auto load = [&](int lane)
                        TENDRIL_INLINE_LAMBDA { return load_fours(texels, neighbours, lane); };
  constexpr hn::Repartition<std::uint64_t, U32Tag> kPairs;
  const auto first = BitCast(kPairs, InterleaveLower(kU32, load(0), load(1)));
  const auto second = BitCast(kPairs, InterleaveLower(kU32, load(2), load(3)));
  return {BitCast(kU32, InterleaveLower(kPairs, first, second)),
          BitCast(kU32, InterleaveUpper(kPairs, first, second))};
}

TENDRIL_INLINE Colors sample_row(const Pixel* texels, const Neighbours& neighbours) {
  const TexelPairs pairs = fetch_pairs(texels, neighbours);
  return mixed(unpack(pairs.left), unpack(pairs.right), Load(kU16, neighbours.rightwards));
}

// Likewise, where each 128 bits' texels are among the four from its first. `bytes` says which.
TENDRIL_INLINE Colors sample_close_row(const Pixel* texels, const Neighbours& neighbours,
                                       U32 bytes) {
  const auto fetch = [&](const Pixel* from) TENDRIL_INLINE_LAMBDA {
    return unpack(BitCast(kU32, TableLookupBytes(BitCast(kU8, load_fours(from, neighbours, 0)),
                                                 BitCast(kU8, bytes))));
  };
  return mixed(fetch(texels), fetch(texels + 1), Load(kU16, neighbours.rightwards));
}

TENDRIL_INLINE Colors sample(const Pixel* texels, int stride, const Neighbours& neighbours) {
  return mixed(sample_row(texels, neighbours), sample_row(texels + stride, neighbours),
               Load(kU16, neighbours.downwards));
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
