#if defined(TENDRIL_ATMOSPHERE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_ATMOSPHERE_INL_H
#undef TENDRIL_ATMOSPHERE_INL_H
#else
#define TENDRIL_ATMOSPHERE_INL_H
#endif

#include "raster/src/geometry/shadows.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

TENDRIL_INLINE F32 all(float value) { return Set(kF32, value); }

// From `origin` to the centres of a vector's pixels, along x.
TENDRIL_INLINE F32 across_from(float origin, int x) {
  return Sub(columns_from(x), all(origin - 0.5F));
}
TENDRIL_INLINE float down_from(float origin, int y) {
  return static_cast<float>(y) - (origin - 0.5F);
}

TENDRIL_INLINE F32 smoothed(F32 t) {
  t = clamped(t, 0, 1);
  return Mul(Mul(t, t), Sub(all(3), Add(t, t)));
}

// All ones in the lanes that are left of `right`.
TENDRIL_INLINE U32 lanes_before(int right, int x) {
  return first_lanes(std::min(right - x, kLanes));
}

TENDRIL_INLINE F32 coverage_of(const Splat& splat, F32 dx, F32 dy) {
  F32 weight = all(splat.weight);
  if (splat.per_squared_tail > 0) {
    const F32 along = Add(Mul(dx, all(splat.tail_x)), Mul(dy, all(splat.tail_y)));
    const F32 share = clamped(Mul(along, all(splat.per_squared_tail)), 0, 1);
    dx = Sub(dx, Mul(share, all(splat.tail_x)));
    dy = Sub(dy, Mul(share, all(splat.tail_y)));
    weight = Mul(weight, Sub(all(1), Mul(share, all(splat.fade))));
  }
  const F32 inside = Sub(all(splat.reach), Sqrt(Add(Mul(dx, dx), Mul(dy, dy))));
  return Mul(weight, smoothed(Mul(inside, all(splat.per_edge))));
}

void splat(std::span<const Splat* const> splats, const PixelBox& box, bool adds,
           const Plane<Pixel>& target) {
  for (std::size_t i = 0; i < splats.size(); ++i) {
    __builtin_prefetch(splats[std::min(i + 6, splats.size() - 1)]);
    const Splat dot = *splats[i];
    const PixelBox part = overlap(dot.box, box);
    const Colors color = unpack(Set(kU32, dot.color));
    for (int x = part.left; x < part.right; x += kLanes) {
      const F32 dx = across_from(dot.x, x);
      const U32 wanted = lanes_before(part.right, x);
      Pixel* pixels = target.at(x, part.top);
      for (int y = part.top; y < part.bottom; ++y, pixels += target.stride) {
        const U32 bits = rounded_bits(coverage_of(dot, dx, all(down_from(dot.y, y))));
        const Factor weight = hn::ShiftRight<1>(low_half(And(bits, wanted)));
        const U32 below = LoadU(kU32, pixels);
        if (adds) {
          const U32 light = pack(mixed(Colors{Zero(kU16), Zero(kU16)}, color, weight));
          StoreU(BitCast(kU32, SaturatedAdd(BitCast(kU8, below), BitCast(kU8, light))), kU32,
                 pixels);
        } else {
          StoreU(pack(mixed(unpack(below), color, weight)), kU32, pixels);
        }
      }
    }
  }
}

// Where a vector's pixels are in the penumbra of a corner, which spans `width` about its middle.
struct Crossing {
  TENDRIL_INLINE Crossing(const PenumbraSide& side, int x, int y) {
    const F32 dx = across_from(side.x, x);
    const float dy = down_from(side.y, y);
    along = Add(Mul(dx, all(side.away_x)), all(dy * side.away_y));
    across = Sub(all(dy * side.away_x), Mul(dx, all(side.away_y)));
    width = Add(Mul(Max(along, all(0)), all(2 * side.spread)),
                all(static_cast<float>(2 * kPenumbraRimPx)));
  }

  // Of the light; `inside` is what it comes to in the shadow. Most pixels are there.
  TENDRIL_INLINE F32 share_past(float inside) const {
    const F32 twice = Add(across, across);
    if (AllTrue(kF32, Gt(inside > 0 ? twice : Neg(twice), width))) return all(inside);
    return IfThenElse(Lt(along, all(-1)), all(inside),
                      smoothed(Add(Div(across, width), all(0.5F))));
  }

  F32 along;
  F32 across;
  F32 width;
};

void hide(std::span<const Span> spans, const Penumbra& corners, const Span* lit_rows,
          const Plane<float>& hidden) {
  const Penumbra penumbra = corners;
  for (const Span& whole : spans) {
    const Span& lit = lit_rows[whole.y % kBandRows];
    const Span span = whole.cut(lit.left, lit.right);
    for (int x = span.left; x < span.right; x += kLanes) {
      float* sums = hidden.at(x, span.y);
      const F32 sum = LoadU(kF32, sums);
      if (AllTrue(kF32, Ge(sum, all(1)))) continue;
      F32 share = Max(Sub(Crossing(penumbra.first, x, span.y).share_past(1),
                          Crossing(penumbra.last, x, span.y).share_past(0)),
                      all(0));
      share = Mul(share, all(penumbra.opacity));
      if (span.coverage != nullptr) {
        const U32 levels = PromoteTo(kU32, LoadU(kByteEach, span.coverage + (x - span.left)));
        share = Mul(share, Div(ConvertTo(kF32, BitCast(kI32, levels)), all(255)));
      }
      share = BitCast(kF32, And(BitCast(kU32, share), lanes_before(span.right, x)));
      StoreU(Add(sum, share), kF32, sums);
    }
  }
}

void fill(std::uint32_t value, int count, std::uint32_t* out) {
  for (int x = 0; x < count; x += kLanes) StoreU(Set(kU32, value), kU32, out + x);
}

void shine(const Lamp& given, std::span<const Span> rows, const Plane<float>& hidden,
           const LightPlanes& light) {
  const Lamp lamp = given;
  for (const auto [left, right, y, coverage] : rows) {
    const float dy = down_from(lamp.y, y) * lamp.per_radius;
    for (int x = left; x < right; x += kLanes) {
      const F32 seen = hidden.first == nullptr ? all(1) : Sub(all(1), LoadU(kF32, hidden.at(x, y)));
      if (AllTrue(kF32, Le(seen, all(0)))) continue;
      const F32 dx = Mul(across_from(lamp.x, x), all(lamp.per_radius));
      const F32 squared = Add(Mul(dx, dx), all(dy * dy));
      const F32 rest = Max(Sub(all(1), squared), all(0));
      F32 share = Mul(Div(Mul(rest, rest), Add(Add(squared, squared), all(1))), Max(seen, all(0)));
      if (lamp.has_cone) {
        const F32 cosine = Div(Add(Mul(dx, all(lamp.way_x)), all(dy * lamp.way_y)),
                               Sqrt(Max(squared, all(1e-20F))));
        share =
            Mul(share, smoothed(Mul(Sub(cosine, all(lamp.outer_cosine)), all(lamp.per_cosine))));
      }
      const U32 low_bits = And(lanes_before(right, x), Set(kU32, 0xFFFF));
      const auto level = [&](float full) TENDRIL_INLINE_LAMBDA {
        return And(rounded_bits(Min(Mul(share, all(full)), all(65535))), low_bits);
      };
      const auto add = [](U32 levels, std::uint32_t* sums) TENDRIL_INLINE_LAMBDA {
        const U16 sum = SaturatedAdd(BitCast(kU16, LoadU(kU32, sums)), BitCast(kU16, levels));
        StoreU(BitCast(kU32, sum), kU32, sums);
      };
      add(Or(level(lamp.red), hn::ShiftLeft<16>(level(lamp.blue))), light.red_blue.at(x, y));
      add(level(lamp.green), light.green_alpha.at(x, y));
    }
  }
}

void illuminate(const LightPlanes& light, const PixelBox& box, bool dithers,
                const Plane<Pixel>& target) {
  // Steps of 0.7549 across and 0.5698 down spread thresholds evenly.
  constexpr std::uint32_t kAcross = 49'471;
  constexpr std::uint32_t kDown = 37'345;
  const U32 lanes = Mul(BitCast(kU32, ConvertTo(kI32, lane_numbers())), Set(kU32, kAcross));
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; x += kLanes) {
      const U32 pattern = Add(lanes, Set(kU32, x * kAcross + y * kDown));
      const Factor rounding = dithers ? hn::ShiftRight<9>(low_half(pattern)) : Set(kU16, 64);
      const U32 below = LoadU(kU32, target.at(x, y));
      const Colors own = unpack(below);
      const auto lit = [&](U16 levels, const std::uint32_t* by) TENDRIL_INLINE_LAMBDA {
        const U16 fine = MulHigh(hn::ShiftLeft<8>(levels), BitCast(kU16, LoadU(kU32, by)));
        return Min(hn::ShiftRight<7>(Add(fine, rounding)), alpha_of(own));
      };
      const U32 result = pack({lit(own.red_blue, light.red_blue.at(x, y)),
                               lit(own.green_alpha, light.green_alpha.at(x, y))});
      const U32 wanted = lanes_before(box.right, x);
      StoreU(Or(And(wanted, result), AndNot(wanted, below)), kU32, target.at(x, y));
    }
  }
}

void keep_bright(const Pixel* pixels, int count, int threshold, Pixel* out) {
  const U16 least = Set(kU16, static_cast<std::uint16_t>(threshold));
  const U16 gain = Set(kU16, static_cast<std::uint16_t>(32'767 / (255 - threshold)));
  for (int x = 0; x < count; x += kLanes) {
    const U32 packed = LoadU(kU32, pixels + x);
    const Factor greatest = Max(Max(spread_bytes<0, 0>(packed), spread_bytes<1, 1>(packed)),
                                spread_bytes<2, 2>(packed));
    const Factor weight = Mul(SaturatedSub(hn::ShiftRight<8>(greatest), least), gain);
    const U32 kept = pack(mixed(Colors{Zero(kU16), Zero(kU16)}, unpack(packed), weight));
    StoreU(And(kept, lanes_before(count, x)), kU32, out + x);
  }
}

constexpr AtmosphereKernels kAtmosphere{splat, hide, fill, shine, illuminate, keep_bright};

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
