// The small kernels: clipping coverage, finding the rows of a region, and delivering finished
// pixels.

#include <cstring>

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
  for (; done + kLanes <= count; done += kLanes) {
    __builtin_prefetch(bytes + done * sizeof(Pixel) + 2048, 1);
    const U32 vector = LoadU(kU32, pixels + done);
    StoreU(BitCast(kU8, vector), kU8, bytes + done * sizeof(Pixel));
    if (!straight_alpha) continue;
    const auto opaque = Eq(hn::ShiftRight<24>(vector), Set(kU32, 255));
    if (AllTrue(kU32, Or(opaque, Eq(vector, Zero(kU32))))) continue;
    for (int i = done; i < done + kLanes; ++i) deliver_one(i);
  }
  for (; done < count; ++done) deliver_one(done);
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<ClipKernel> kClipVersions = TENDRIL_FOR_EACH_TARGET(clip);
const Versions<SlabRowsKernel> kSlabRowsVersions = TENDRIL_FOR_EACH_TARGET(slab_rows);
const Versions<DeliverKernel> kDeliverVersions = TENDRIL_FOR_EACH_TARGET(deliver);
}  // namespace tendril::raster
#endif
