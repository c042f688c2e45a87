// The small kernels: clipping coverage, and delivering finished pixels.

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
const Versions<DeliverKernel> kDeliverVersions = TENDRIL_FOR_EACH_TARGET(deliver);
}  // namespace tendril::raster
#endif
