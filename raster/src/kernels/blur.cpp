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

void blur(const Pixel* corner, std::ptrdiff_t stride, int count,
          std::span<const std::uint16_t> weights, Pixel* out) {
  const int radius = static_cast<int>(weights.size()) - 1;
  // Down the columns, the sums are exact. Along the row, each weight scales the mean of its pair.
  alignas(32) std::uint16_t down[kMostBlurRadius + 1][2 * kLanes];
  alignas(32) std::uint16_t along[kMostBlurRadius + 1][2 * kLanes];
  for (int i = 0; i <= radius; ++i) {
    Store(Set(kU16, weights[i]), kU16, down[i]);
    Store(Set(kU16, weights[i] << (i == 0 ? 8 : 9)), kU16, along[i]);
  }

  ColumnSums sums;
  for (int done = 0; done < count; done += kStretchPx) {
    const int now = (std::min(count - done, kStretchPx) + kLanes - 1) / kLanes * kLanes;
    for (int x = 0; x < now + 2 * radius; x += kLanes) {
      const Pixel* middle = corner + radius * stride + done + x;
      const Colors own = unpack(LoadU(kU32, middle));
      Colors sum{Mul(own.red_blue, Load(kU16, down[0])), Mul(own.green_alpha, Load(kU16, down[0]))};
      for (int i = 1; i <= radius; ++i) {
        const Colors pair = sum_of(middle - i * stride, middle + i * stride);
        const Factor weight = Load(kU16, down[i]);
        sum = {Add(sum.red_blue, Mul(pair.red_blue, weight)),
               Add(sum.green_alpha, Mul(pair.green_alpha, weight))};
      }
      sums.store(x, sum);
    }
    for (int x = 0; x < now; x += kLanes) {
      Colors sum{Set(kU16, 128), Set(kU16, 128)};
      for (int i = 0; i <= radius; ++i) {
        const auto weighed = [&](const std::uint32_t* middle) TENDRIL_INLINE_LAMBDA {
          return MulHigh(AverageRound(BitCast(kU16, LoadU(kU32, middle - i)),
                                      BitCast(kU16, LoadU(kU32, middle + i))),
                         Load(kU16, along[i]));
        };
        sum = {Add(sum.red_blue, weighed(sums.red_blue + radius + x)),
               Add(sum.green_alpha, weighed(sums.green_alpha + radius + x))};
      }
      StoreU(pack({hn::ShiftRight<8>(sum.red_blue), hn::ShiftRight<8>(sum.green_alpha)}), kU32,
             out + done + x);
    }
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
