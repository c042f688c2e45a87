// The small kernels: clipping coverage, finding the rows of a region, and delivering finished
// pixels.

#if defined(TENDRIL_SPAN_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_SPAN_KERNELS_INL_H
#undef TENDRIL_SPAN_KERNELS_INL_H
#else
#define TENDRIL_SPAN_KERNELS_INL_H
#endif

#include <cstring>

#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

TENDRIL_INLINE void multiply(std::uint8_t* coverage, const std::uint8_t* by, int count) {
  constexpr int kBytes = 4 * kLanes;
  for (int done = 0; done < count; done += kBytes) {
    const auto old = LoadU(kU8, coverage + done);
    // Even and odd bytes are taken apart just as a pixel's channels are.
    const U32 product =
        pack(scaled(unpack(BitCast(kU32, old)), unpack(BitCast(kU32, LoadU(kU8, by + done)))));
    StoreU(IfThenElse(FirstN(kU8, std::min(count - done, kBytes)), BitCast(kU8, product), old), kU8,
           coverage + done);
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

Span* slab_rows(const Slabs& slabs, const PixelBox& box, Span* out) {
  for (int top = box.top; top < box.bottom; top += kLanes) {
    const F32 rows = columns_from(top - slabs.anchor_y);
    const auto in_box = [&](F32 x) HWY_ATTR {
      return ConvertTo(kI32,
                       clamped(x, static_cast<float>(box.left), static_cast<float>(box.right)));
    };
    F32 left = Set(kF32, -1e9F);
    F32 right = Set(kF32, 1e9F);
    TENDRIL_UNROLL
    for (const Slabs::Slab& slab : slabs.each) {
      const F32 shift = Mul(rows, Set(kF32, slab.x_per_y));
      left = Max(left, Add(shift, Set(kF32, slab.left)));
      right = Min(right, Add(shift, Set(kF32, slab.right)));
    }
    alignas(32) std::int32_t lefts[kLanes];
    alignas(32) std::int32_t rights[kLanes];
    Store(in_box(left), kI32, lefts);
    Store(in_box(right), kI32, rights);
    keep_in_memory(lefts);
    keep_in_memory(rights);
    for (int row = 0; row < std::min(kLanes, box.bottom - top); ++row) {
      *out = {lefts[row], rights[row], top + row};
      out += lefts[row] < rights[row] ? 1 : 0;
    }
  }
  return out;
}

void deliver(const Pixel* pixels, int count, bool straight_alpha, void* to) {
  auto* bytes = static_cast<std::uint8_t*>(to);
  const auto deliver_one = [&](int i) {
    const Color color = straight_alpha ? straight(pixels[i]) : std::bit_cast<Color>(pixels[i]);
    std::memcpy(bytes + i * sizeof color, &color, sizeof color);
  };
  int done = 0;
  for (; done + 2 * kLanes <= count; done += 2 * kLanes) {
    std::uint8_t* const first = bytes + done * sizeof(Pixel);
    __builtin_prefetch(first + 2048, 1);
    const U32 one = LoadU(kU32, pixels + done);
    const U32 other = LoadU(kU32, pixels + done + kLanes);
    StoreU(BitCast(kU8, one), kU8, first);
    StoreU(BitCast(kU8, other), kU8, first + kLanes * sizeof(Pixel));
    if (HWY_LIKELY(!straight_alpha)) continue;
    const auto is_as_it_is = [](U32 vector) HWY_ATTR {
      return Or(Eq(hn::ShiftRight<24>(vector), Set(kU32, 255)), Eq(vector, Zero(kU32)));
    };
    if (AllTrue(kU32, And(is_as_it_is(one), is_as_it_is(other)))) continue;
    for (int i = done; i < done + 2 * kLanes; ++i) deliver_one(i);
  }
  for (; done < count; ++done) deliver_one(done);
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
