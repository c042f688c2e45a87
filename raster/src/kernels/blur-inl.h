// The steps of a blur, a row at a time. Each goes down the columns into a buffer and then along
// it, in stretches short enough to stay in the nearest cache.

#if defined(TENDRIL_BLUR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_BLUR_INL_H
#undef TENDRIL_BLUR_INL_H
#else
#define TENDRIL_BLUR_INL_H
#endif

#include "raster/src/kernels/kernels.h"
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

// The sums of each channel, from `weigh`, which takes a way to load a row. The high bytes are left
// in the low ones' sum, and taken out at the end.
template <typename Weigh>
TENDRIL_INLINE Colors sum_rows(const Weigh& weigh) {
  const auto whole = [](const Pixel* row)
                         TENDRIL_INLINE_LAMBDA { return BitCast(kU16, LoadU(kU32, row)); };
  const U16 high =
      weigh([&](const Pixel* row) TENDRIL_INLINE_LAMBDA { return hn::ShiftRight<8>(whole(row)); });
  return {Sub(weigh(whole), hn::ShiftLeft<8>(high)), high};
}

// Hidden from the compiler, which would multiply by shifting and adding.
TENDRIL_INLINE U16 by_turns(std::uint16_t even, std::uint16_t odd) {
  std::uint32_t weights[2] = {even * 0x10001U, odd * 0x10001U};
  keep_in_memory(weights);
  return BitCast(kU16, OddEven(Set(kU32, weights[1]), Set(kU32, weights[0])));
}

// The two halves of the vector, lane by lane in turn; or the other way about.
TENDRIL_INLINE auto riffling(bool undone) {
  std::int32_t lanes[kLanes];
  for (int i = 0; i < kLanes; ++i) {
    const int from = i / 2 + i % 2 * kLanes / 2;
    lanes[undone ? from : i] = undone ? i : from;
  }
  return SetTableIndices(kU32, lanes);
}

void halve(const Pixel* corner, std::ptrdiff_t stride, int count, Pixel* out) {
  const U16 three = by_turns(3, 3);
  const U16 rising = by_turns(1, 3);
  const U16 falling = by_turns(3, 1);
  const auto unriffled = riffling(/*undone=*/true);
  const auto along = [&](const std::uint32_t* sums) TENDRIL_INLINE_LAMBDA {
    const auto halves = [&](int x) TENDRIL_INLINE_LAMBDA {
      return BitCast(kU32, Add(Mul(BitCast(kU16, Load(kU32, sums + x)), rising),
                               Mul(BitCast(kU16, LoadU(kU32, sums + x + 2)), falling)));
    };
    const U32 first = halves(0);
    const U32 second = halves(kLanes);
    const U32 whole = Add(OddEven(second, first), Shuffle2301(OddEven(first, second)));
    return share_of(BitCast(kU16, whole), Set(kU16, 32768 / 64));
  };
  ColumnSums sums;
  for (int done = 0; done < count; done += kStretchPx / 2, corner += kStretchPx) {
    const int now = (std::min(count - done, kStretchPx / 2) + kLanes - 1) / kLanes * kLanes;
    for (int x = 0; x < 2 * now + 2; x += kLanes) {
      sums.store(x, sum_rows([&](const auto& row) TENDRIL_INLINE_LAMBDA {
                   return Add(
                       Add(row(corner + x), row(corner + x + 3 * stride)),
                       Mul(Add(row(corner + x + stride), row(corner + x + 2 * stride)), three));
                 }));
    }
    for (int x = 0; x < now; x += kLanes) {
      const U32 pixels = pack({along(sums.red_blue + 2 * x), along(sums.green_alpha + 2 * x)});
      StoreU(TableLookupLanes(pixels, unriffled), kU32, out + done + x);
    }
  }
}

void enlarge(const Pixel* near, const Pixel* far, int count, Pixel* out) {
  const U16 three = by_turns(3, 3);
  const auto riffled = riffling(/*undone=*/false);
  for (int x = 0; x < count; x += kLanes) {
    const auto column = [&](int at) TENDRIL_INLINE_LAMBDA {
      return sum_rows([&](const auto& row) TENDRIL_INLINE_LAMBDA {
        return Add(Mul(row(near + at), three), row(far + at));
      });
    };
    const auto nearer = [&](const Colors& to, const Colors& from) TENDRIL_INLINE_LAMBDA {
      const Factor sixteenth = Set(kU16, 32768 / 16);
      const U32 pixels =
          pack({share_of(Add(Mul(to.red_blue, three), from.red_blue), sixteenth),
                share_of(Add(Mul(to.green_alpha, three), from.green_alpha), sixteenth)});
      return TableLookupLanes(pixels, riffled);
    };
    const Colors left = column(x);
    const Colors right = column(x + 1);
    const U32 evens = nearer(left, right);
    const U32 odds = nearer(right, left);
    StoreU(OddEven(DupEven(odds), evens), kU32, out + 2 * x);
    StoreU(OddEven(odds, DupOdd(evens)), kU32, out + 2 * x + kLanes);
  }
}

struct BlurWeights {
  alignas(32) std::uint16_t down[kMostBlurRadius + 1][2 * kLanes];
  alignas(32) std::uint16_t along[kMostBlurRadius + 1][2 * kLanes];
  alignas(32) std::uint16_t gain[2 * kLanes];  // in 4,096ths
};

// Down the columns, the sums are exact. Along the row, each weight scales the mean of its pair.
template <int kRadius>
HWY_NOINLINE void blur_by(const Pixel* corner, std::ptrdiff_t stride, int count,
                          const BlurWeights& weights, Pixel* out) {
  ColumnSums sums;
  for (int x = 0; x < count + 2 * kRadius; x += kLanes) {
    sums.store(x, sum_rows([&](const auto& row) TENDRIL_INLINE_LAMBDA {
                 const Pixel* const middle = corner + kRadius * stride + x;
                 U16 sum = Mul(row(middle), Load(kU16, weights.down[0]));
                 TENDRIL_UNROLL
                 for (int i = 1; i <= kRadius; ++i) {
                   sum = Add(sum, Mul(Add(row(middle - i * stride), row(middle + i * stride)),
                                      Load(kU16, weights.down[i])));
                 }
                 return sum;
               }));
  }
  for (int x = 0; x < count; x += kLanes) {
    const auto along = [&](const std::uint32_t* middle) TENDRIL_INLINE_LAMBDA {
      U16 sum = Zero(kU16);
      TENDRIL_UNROLL
      for (int i = 0; i <= kRadius; ++i) {
        const U16 mean = AverageRound(BitCast(kU16, LoadU(kU32, middle - i)),
                                      BitCast(kU16, LoadU(kU32, middle + i)));
        sum = Add(sum, MulHigh(mean, Load(kU16, weights.along[i])));
      }
      const U16 sixteenths = MulHigh(sum, Load(kU16, weights.gain));
      return Min(share_of(sixteenths, Set(kU16, 32768 / 16)), Set(kU16, 255));
    };
    StoreU(pack({along(sums.red_blue + kRadius + x), along(sums.green_alpha + kRadius + x)}), kU32,
           out + x);
  }
}

void blur(const Plane<Pixel>& source, const PixelBox& box, std::span<const std::uint16_t> weights,
          double gain, const Plane<Pixel>& out) {
  constexpr std::array kByRadius{blur_by<1>, blur_by<2>, blur_by<3>, blur_by<4>, blur_by<5>,
                                 blur_by<6>, blur_by<7>, blur_by<8>, blur_by<9>, blur_by<10>};
  static_assert(kByRadius.size() == kMostBlurRadius);
  const int radius = static_cast<int>(weights.size()) - 1;
  BlurWeights spread;
  Store(Set(kU16, static_cast<std::uint16_t>(gain * 4096)), kU16, spread.gain);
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

#endif
