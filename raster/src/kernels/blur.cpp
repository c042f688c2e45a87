// The two steps of a blur, a row at a time. Each goes down the columns into a buffer and then along
// it, in stretches short enough to stay in the nearest cache.

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/blur.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

constexpr int kStretchPx = 512;

// Two channels of each pixel in each array.
struct ColumnSums {
  TENDRIL_INLINE void store(int x, const Colors& sums) {
    Store(BitCast(kU32, sums.red_blue), kU32, red_blue + x);
    Store(BitCast(kU32, sums.green_alpha), kU32, green_alpha + x);
  }

  alignas(32) std::uint32_t red_blue[kStretchPx + 2 * kRowSlack];
  alignas(32) std::uint32_t green_alpha[kStretchPx + 2 * kRowSlack];
};

TENDRIL_INLINE Colors sum_of(const Pixel* one, const Pixel* other) {
  const Colors a = unpack(LoadU(kU32, one));
  const Colors b = unpack(LoadU(kU32, other));
  return {Add(a.red_blue, b.red_blue), Add(a.green_alpha, b.green_alpha)};
}

TENDRIL_INLINE U16 once_and_thrice(U16 outer, U16 inner) {
  return Add(Add(outer, inner), Add(inner, inner));
}

TENDRIL_INLINE U16 halved_along(const std::uint32_t* sums) {
  const U32 first = LoadU(kU32, sums);
  const U32 second = LoadU(kU32, sums + kLanes);
  const U32 first_on = LoadU(kU32, sums + 2);
  const U32 second_on = LoadU(kU32, sums + 2 + kLanes);
  const U32 outer = Add(ConcatEven(kU32, second, first), ConcatOdd(kU32, second_on, first_on));
  const U32 inner = Add(ConcatOdd(kU32, second, first), ConcatEven(kU32, second_on, first_on));
  return hn::ShiftRight<6>(
      Add(once_and_thrice(BitCast(kU16, outer), BitCast(kU16, inner)), Set(kU16, 32)));
}

void halve(const Pixel* corner, std::ptrdiff_t stride, int count, Pixel* out) {
  ColumnSums sums;
  for (int done = 0; done < count; done += kStretchPx / 2, corner += kStretchPx) {
    const int now = (std::min(count - done, kStretchPx / 2) + kLanes - 1) / kLanes * kLanes;
    for (int x = 0; x < 2 * now + 2; x += kLanes) {
      const Colors outer = sum_of(corner + x, corner + x + 3 * stride);
      const Colors inner = sum_of(corner + x + stride, corner + x + 2 * stride);
      sums.store(x, {once_and_thrice(outer.red_blue, inner.red_blue),
                     once_and_thrice(outer.green_alpha, inner.green_alpha)});
    }
    for (int x = 0; x < now; x += kLanes) {
      StoreU(pack({halved_along(sums.red_blue + 2 * x), halved_along(sums.green_alpha + 2 * x)}),
             kU32, out + done + x);
    }
  }
}

struct BlurWeights {
  alignas(32) std::uint16_t down[kMostBlurRadius + 1][2 * kLanes];
  alignas(32) std::uint16_t along[kMostBlurRadius + 1][2 * kLanes];
};

// Down the columns, the sums are exact. Along the row, each weight scales the mean of its pair.
template <int kRadius>
HWY_NOINLINE void blur_by(const Pixel* corner, std::ptrdiff_t stride, int count,
                          const BlurWeights& weights, Pixel* out) {
  ColumnSums sums;
  for (int x = 0; x < count + 2 * kRadius; x += kLanes) {
    // The high bytes are left in the low ones' sum, and taken out at the end.
    const Pixel* above = corner + kRadius * stride + x;
    const Pixel* below = above;
    const U16 own = BitCast(kU16, LoadU(kU32, above));
    U16 both = Mul(own, Load(kU16, weights.down[0]));
    U16 high = Mul(hn::ShiftRight<8>(own), Load(kU16, weights.down[0]));
#pragma GCC unroll 10
    for (int i = 1; i <= kRadius; ++i) {
      const U16 one = BitCast(kU16, LoadU(kU32, above -= stride));
      const U16 other = BitCast(kU16, LoadU(kU32, below += stride));
      const Factor weight = Load(kU16, weights.down[i]);
      both = Add(both, Mul(Add(one, other), weight));
      high = Add(high, Mul(Add(hn::ShiftRight<8>(one), hn::ShiftRight<8>(other)), weight));
    }
    sums.store(x, {Sub(both, hn::ShiftLeft<8>(high)), high});
  }
  for (int x = 0; x < count; x += kLanes) {
    const auto along = [&](const std::uint32_t* middle) TENDRIL_INLINE_LAMBDA {
      U16 sum = Set(kU16, 128);
#pragma GCC unroll 11
      for (int i = 0; i <= kRadius; ++i) {
        const U16 mean = AverageRound(BitCast(kU16, LoadU(kU32, middle - i)),
                                      BitCast(kU16, LoadU(kU32, middle + i)));
        sum = Add(sum, MulHigh(mean, Load(kU16, weights.along[i])));
      }
      return hn::ShiftRight<8>(sum);
    };
    StoreU(pack({along(sums.red_blue + kRadius + x), along(sums.green_alpha + kRadius + x)}), kU32,
           out + x);
  }
}

void blur(const Plane<Pixel>& source, const PixelBox& box, std::span<const std::uint16_t> weights,
          const Plane<Pixel>& out) {
  constexpr std::array kByRadius{blur_by<1>, blur_by<2>, blur_by<3>, blur_by<4>, blur_by<5>,
                                 blur_by<6>, blur_by<7>, blur_by<8>, blur_by<9>, blur_by<10>};
  static_assert(kByRadius.size() == kMostBlurRadius);
  const int radius = static_cast<int>(weights.size()) - 1;
  BlurWeights spread;
  for (int i = 0; i <= radius; ++i) {
    Store(Set(kU16, weights[i]), kU16, spread.down[i]);
    Store(Set(kU16, weights[i] << (i == 0 ? 8 : 9)), kU16, spread.along[i]);
  }
  for (int x = box.left; x < box.right; x += kStretchPx) {
    const int count = (std::min(box.right - x, kStretchPx) + kLanes - 1) / kLanes * kLanes;
    for (int y = box.top; y < box.bottom; ++y)
      kByRadius[radius - 1](source.at(x - radius, y - radius), source.stride, count, spread,
                            out.at(x, y));
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<HalveKernel> kHalveVersions = TENDRIL_FOR_EACH_TARGET(halve);
const Versions<BlurKernel> kBlurVersions = TENDRIL_FOR_EACH_TARGET(blur);
}  // namespace tendril::raster
#endif
