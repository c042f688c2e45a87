// Vectors of pixels and their arithmetic. Vectors are at most 256 bits on every target: most spans
// are too short to fill wider ones.

#if defined(TENDRIL_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_VECTORS_INL_H
#undef TENDRIL_VECTORS_INL_H
#else
#define TENDRIL_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include "raster/src/kernels/shading.h"

// Inlining everything into emulated or instrumented vector code takes minutes to compile, and
// WebAssembly has no room for it.
#undef TENDRIL_INLINE
#undef TENDRIL_INLINE_LAMBDA
#if HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_WASM || HWY_IS_ASAN || HWY_IS_TSAN
#define TENDRIL_INLINE inline
#define TENDRIL_INLINE_LAMBDA HWY_ATTR
#else
#define TENDRIL_INLINE HWY_INLINE
// Unlike a function, a lambda does not take its target from where it stands.
#define TENDRIL_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))
#endif

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int kLanes = HWY_MAX_BYTES >= 32 ? 8 : 4;

// Opaque paint has quicker loops of its own, with the same results, where there is room for them.
inline constexpr bool kOpaqueApart = HWY_TARGET != HWY_WASM;

using U32Tag = hn::CappedTag<std::uint32_t, kLanes>;
inline constexpr U32Tag kU32;
inline constexpr hn::Repartition<std::int32_t, U32Tag> kI32;
inline constexpr hn::Repartition<float, U32Tag> kF32;
inline constexpr hn::Repartition<std::uint16_t, U32Tag> kU16;
inline constexpr hn::Repartition<std::int16_t, U32Tag> kI16;
inline constexpr hn::Repartition<std::uint8_t, U32Tag> kU8;
inline constexpr hn::Rebind<std::uint8_t, U32Tag> kByteEach;  // one byte for each pixel

using U32 = hn::Vec<U32Tag>;
using I32 = hn::Vec<decltype(kI32)>;
using F32 = hn::Vec<decltype(kF32)>;
using U16 = hn::Vec<decltype(kU16)>;

// A value for each pixel, in both halves of its 32 bits, ready to scale Colors by.
using Factor = U16;

// Two channels of each pixel in each vector, so that products have room.
struct Colors {
  U16 red_blue;
  U16 green_alpha;
};

TENDRIL_INLINE Colors unpack(U32 pixels) {
  const U16 pairs = BitCast(kU16, pixels);
  return {And(pairs, Set(kU16, 255)), hn::ShiftRight<8>(pairs)};
}

TENDRIL_INLINE U32 pack(const Colors& colors) {
  return BitCast(kU32, Or(colors.red_blue, hn::ShiftLeft<8>(colors.green_alpha)));
}

// Fills each 32 bits from its own bytes: kLow and kHigh are the indices for each half.
template <std::uint8_t kLow, std::uint8_t kHigh, typename Vector>
TENDRIL_INLINE Factor spread_bytes(Vector lanes) {
  alignas(16) static constexpr std::uint8_t kOrder[16] = {
      kLow,     kHigh,     kLow,     kHigh,     kLow + 4,  kHigh + 4,  kLow + 4,  kHigh + 4,
      kLow + 8, kHigh + 8, kLow + 8, kHigh + 8, kLow + 12, kHigh + 12, kLow + 12, kHigh + 12};
  return BitCast(kU16, TableLookupBytes(BitCast(kU8, lanes), LoadDup128(kU8, kOrder)));
}

template <typename Vector>
TENDRIL_INLINE Factor low_half(Vector lanes) {
  return spread_bytes<0, 1>(lanes);
}

TENDRIL_INLINE Factor alpha_of(const Colors& colors) {
  return spread_bytes<2, 3>(colors.green_alpha);
}

TENDRIL_INLINE Factor inverse(Factor factor) { return Xor(factor, Set(kU16, 255)); }

// From 0 to 65,535: each byte twice over.
TENDRIL_INLINE Factor load_coverage(const std::uint8_t* coverage) {
  return spread_bytes<0, 0>(PromoteTo(kU32, LoadU(kByteEach, coverage)));
}

// Correctly rounded, for values up to 255 * 255.
TENDRIL_INLINE U16 over_255(U16 value) {
  return MulHigh(Add(value, Set(kU16, 128)), Set(kU16, 257));
}

TENDRIL_INLINE U16 scaled(U16 value, Factor factor) { return over_255(Mul(value, factor)); }

TENDRIL_INLINE Colors scaled(const Colors& colors, Factor factor) {
  return {scaled(colors.red_blue, factor), scaled(colors.green_alpha, factor)};
}

TENDRIL_INLINE Colors scaled(const Colors& colors, const Colors& by) {
  return {scaled(colors.red_blue, by.red_blue), scaled(colors.green_alpha, by.green_alpha)};
}

TENDRIL_INLINE Colors sum_of(const Colors& one, const Colors& other) {
  return {Add(one.red_blue, other.red_blue), Add(one.green_alpha, other.green_alpha)};
}

TENDRIL_INLINE Colors premultiplied(const Colors& straight) {
  const U16 green_full = Or(straight.green_alpha, BitCast(kU16, Set(kU32, 255U << 16)));
  return scaled(Colors{straight.red_blue, green_full}, alpha_of(straight));
}

// `weight` is in 32,768ths, here and wherever colours are mixed.
TENDRIL_INLINE U16 share_of(U16 value, Factor weight) {
  return BitCast(kU16, MulFixedPoint15(BitCast(kI16, value), BitCast(kI16, weight)));
}

TENDRIL_INLINE U16 mixed(U16 from, U16 to, Factor weight) {
  return Add(from, share_of(Sub(to, from), weight));
}

TENDRIL_INLINE Colors mixed(const Colors& from, const Colors& to, Factor weight) {
  return {mixed(from.red_blue, to.red_blue, weight),
          mixed(from.green_alpha, to.green_alpha, weight)};
}

// Fine colours count 256ths of a level. This mixes two plain ones.
TENDRIL_INLINE U16 finely_mixed(U16 from, U16 to, Factor weight) {
  const auto change =
      MulFixedPoint15(BitCast(kI16, hn::ShiftLeft<7>(Sub(to, from))), BitCast(kI16, weight));
  return Add(hn::ShiftLeft<8>(from), BitCast(kU16, Add(change, change)));
}
TENDRIL_INLINE Colors finely_mixed(const Colors& from, const Colors& to, Factor weight) {
  return {finely_mixed(from.red_blue, to.red_blue, weight),
          finely_mixed(from.green_alpha, to.green_alpha, weight)};
}

// Of two fine values.
TENDRIL_INLINE U16 finely_scaled(U16 value, U16 by) {
  return MulHigh(value, Add(by, hn::ShiftRight<8>(by)));
}

template <bool kFine>
TENDRIL_INLINE Colors mixed_as(const Colors& from, const Colors& to, Factor weight) {
  return kFine ? finely_mixed(from, to, weight) : mixed(from, to, weight);
}

TENDRIL_INLINE F32 clamped(F32 value, float low, float high) {
  return Min(Max(value, Set(kF32, low)), Set(kF32, high));
}

// Adding 2^23 leaves a value from 0 to 2^23, rounded to a whole number, in the low 23 bits.
inline constexpr std::uint32_t kRoundingBits = 0x4B000000;
TENDRIL_INLINE U32 rounded_bits(F32 value) { return BitCast(kU32, Add(value, Set(kF32, 0x1p23F))); }

// Of a gradient's segment's last colour.
TENDRIL_INLINE Factor weight_at(F32 t, F32 start, F32 scale) {
  const F32 share = clamped(Mul(Sub(t, start), scale), 0, 1);
  return low_half(rounded_bits(Mul(share, Set(kF32, 32767))));
}

TENDRIL_INLINE F32 lane_numbers() {
  alignas(32) static constexpr float kCounting[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  return Load(kF32, kCounting);
}

// The columns of a vector's pixels, counted from an anchor.
TENDRIL_INLINE F32 columns_from(int first) {
  return Add(Set(kF32, static_cast<float>(first)), lane_numbers());
}

// Ramp::in_row, for vectors.
TENDRIL_INLINE F32 in_row(const Ramp& ramp, F32 rows) {
  return Add(Set(kF32, ramp.at_anchor), Mul(Set(kF32, ramp.per_y), rows));
}

TENDRIL_INLINE F32 ramp_at(const Ramp& ramp, F32 row_start, F32 columns) {
  return Add(Mul(columns, Set(kF32, ramp.per_x)), row_start);
}

// All ones in the first `count` lanes, which are at least one and at most all.
TENDRIL_INLINE U32 first_lanes(int count) {
  alignas(64) static constexpr std::uint32_t kOnesThenZeros[16] = {~0U, ~0U, ~0U, ~0U,
                                                                   ~0U, ~0U, ~0U, ~0U};
  return LoadU(kU32, kOnesThenZeros + 8 - count);
}

// A bit for each lane.
TENDRIL_INLINE std::uint64_t bits_of(hn::Mask<decltype(kI32)> lanes) {
  std::uint8_t bits[8];
  StoreMaskBits(kI32, lanes, bits);
  return bits[0];
}

// Keeps the compiler from taking lanes out of a vector one by one, which is slower than reloading.
template <typename Array>
TENDRIL_INLINE void keep_in_memory(Array& stored) {
  asm("" : "+m"(stored));
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
