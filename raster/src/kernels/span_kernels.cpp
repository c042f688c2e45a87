// The small kernels: clipping coverage, interpolating a triangle and undoing premultiplication.

#include <bit>

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/span_kernels.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

void multiply(std::uint8_t* coverage, const std::uint8_t* by, int count) {
  constexpr hn::Rebind<std::uint8_t, hn::DFromV<U16>> kBytes;
  for (int done = 0; done < count; done += 2 * kLanes) {
    const U16 old = PromoteTo(kU16, LoadU(kBytes, coverage + done));
    const U16 product = scaled(old, PromoteTo(kU16, LoadU(kBytes, by + done)));
    const U16 kept = IfThenElse(FirstN(kU16, std::min(count - done, 2 * kLanes)), product, old);
    StoreU(DemoteTo(kBytes, BitCast(kI16, kept)), kBytes, coverage + done);
  }
}

Span* clip(std::span<Span> spans, const Span* clip_rows) {
  Span* out = spans.data();
  for (const Span& whole : spans) {
    const Span& allowed = clip_rows[static_cast<unsigned>(whole.y) % kBandRows];
    Span span = whole.cut(allowed.left, allowed.right);
    if (span.empty()) continue;
    std::uint8_t* mask = allowed.coverage + (span.left - allowed.left);
    if (span.coverage == nullptr) {
      span.coverage = mask;
    } else {
      multiply(span.coverage, mask, span.right - span.left);
    }
    *out++ = span;
  }
  return out;
}

HWY_INLINE void store_first(U32 values, U32 lanes, void* to) {
  auto* words = static_cast<std::uint8_t*>(to);
  StoreU(BitCast(kU8, IfVecThenElse(lanes, values, BitCast(kU32, LoadU(kU8, words)))), kU8, words);
}

void interpolate_coordinates(std::span<const Span> spans, const TriangleRamps& ramps,
                             const MeshPlanes& planes) {
  const Ramp u = ramps.u;
  const Ramp v = ramps.v;
  for (const Span& span : spans) {
    const F32 u_in_row = Set(kF32, u.in_row(span.y - ramps.anchor.y));
    const F32 v_in_row = Set(kF32, v.in_row(span.y - ramps.anchor.y));
    F32 columns = columns_from(span.left - ramps.anchor.x);
    float* us = planes.u.at(span.left, span.y);
    float* vs = planes.v.at(span.left, span.y);
    for (int done = 0, count = span.right - span.left; done < count; done += kLanes) {
      const U32 lanes = first_lanes(count - done);
      store_first(BitCast(kU32, ramp_at(u, u_in_row, columns)), lanes, us + done);
      store_first(BitCast(kU32, ramp_at(v, v_in_row, columns)), lanes, vs + done);
      columns = Add(columns, Set(kF32, kLanes));
    }
  }
}

void interpolate_colors(std::span<const Span> spans, const TriangleRamps& ramps,
                        const Plane<Pixel>& colors) {
  const std::array<Ramp, 4> color = ramps.color;
  const auto least = BitCast(kU8, Set(kU32, ramps.least_color));
  const auto most = BitCast(kU8, Set(kU32, ramps.most_color));
  for (const Span& span : spans) {
    F32 in_row[4];
    TENDRIL_UNROLL
    for (int c = 0; c < 4; ++c) in_row[c] = Set(kF32, color[c].in_row(span.y - ramps.anchor.y));
    F32 columns = columns_from(span.left - ramps.anchor.x);
    Pixel* pixels = colors.at(span.left, span.y);
    for (int left = span.right - span.left; left > 0; left -= kLanes, pixels += kLanes) {
      const auto level = [&](int c) HWY_ATTR {
        return rounded_bits(clamped(ramp_at(color[c], in_row[c], columns), 0, 255));
      };
      const U32 packed = Or(Or(And(level(0), Set(kU32, 255)), hn::ShiftLeft<8>(level(1))),
                            Or(hn::ShiftLeft<16>(level(2)), hn::ShiftLeft<24>(level(3))));
      const auto bounded = Min(Max(BitCast(kU8, packed), least), most);
      // No premultiplied channel may exceed alpha.
      const auto valid = Min(bounded, BitCast(kU8, spread_bytes<3, 3>(bounded)));
      store_first(BitCast(kU32, valid), first_lanes(left), pixels);
      columns = Add(columns, Set(kF32, kLanes));
    }
  }
}

void interpolate(std::span<const Span> spans, const TriangleRamps& ramps,
                 const MeshPlanes& planes) {
  if (planes.u.first != nullptr) interpolate_coordinates(spans, ramps, planes);
  if (planes.colors.first != nullptr) interpolate_colors(spans, ramps, planes.colors);
}

void straighten(Pixel* pixels, int count) {
  for (int done = 0; done < count; done += kLanes) {
    const U32 vector = LoadU(kU32, pixels + done);
    const auto opaque = Eq(hn::ShiftRight<24>(vector), Set(kU32, 255));
    if (AllTrue(kU32, Or(opaque, Eq(vector, Zero(kU32))))) continue;
    for (int i = done; i < std::min(done + kLanes, count); ++i) {
      pixels[i] = std::bit_cast<Pixel>(straight(pixels[i]));
    }
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<ClipKernel> kClipVersions = TENDRIL_FOR_EACH_TARGET(clip);
const Versions<InterpolateKernel> kInterpolateVersions = TENDRIL_FOR_EACH_TARGET(interpolate);
const Versions<StraightenKernel> kStraightenVersions = TENDRIL_FOR_EACH_TARGET(straighten);
}  // namespace tendril::raster
#endif
