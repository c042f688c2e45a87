// Lays a colour or a simple gradient over the picture, straight from the cells. Without spans there
// is no loop for each row to mispredict. The bytes are those that scanning and painting give.

#if defined(TENDRIL_FILL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_FILL_INL_H
#undef TENDRIL_FILL_INL_H
#else
#define TENDRIL_FILL_INL_H
#endif

#include "raster/src/kernels/inks-inl.h"
#include "raster/src/kernels/walking-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

// A block is four columns of a strip. Each 128 bits of a vector hold one of its rows, and so rows
// that share a vector are four apart, as they are in the cells.
TENDRIL_INLINE U32 load_block_row(const Pixel* row, [[maybe_unused]] std::ptrdiff_t stride) {
#if HWY_MAX_BYTES >= 32
  constexpr hn::Half<U32Tag> kRow;
  return Combine(kU32, LoadU(kRow, row + 4 * stride), LoadU(kRow, row));
#else
  return LoadU(kU32, row);
#endif
}

TENDRIL_INLINE void store_block_row(U32 pixels, Pixel* row,
                                    [[maybe_unused]] std::ptrdiff_t stride) {
#if HWY_MAX_BYTES >= 32
  constexpr hn::Half<U32Tag> kRow;
  StoreU(LowerHalf(kRow, pixels), kRow, row);
  StoreU(UpperHalf(kRow, pixels), kRow, row + 4 * stride);
#else
  StoreU(pixels, kU32, row);
#endif
}

// From 0 to 65,535, out of what Strip::take_block gives.
TENDRIL_INLINE Factor coverage_in_row(U32 block, int row) {
  alignas(64) static constexpr std::array<std::uint32_t, 16> kOrder = [] {
    std::array<std::uint32_t, 16> order{};
    for (int i = 0; i < 16; ++i) order[i] = Strip::byte_of(i % 4, i / 4) * 0x01010101U;
    return order;
  }();
  return BitCast(kU16, TableLookupBytes(BitCast(kU8, block),
                                        BitCast(kU8, LoadDup128(kU32, &kOrder[4 * row]))));
}

TENDRIL_INLINE Factor weight_for(Factor coverage, std::uint8_t alpha) {
  return MulHigh(coverage, Set(kU16, (alpha * 257 + 1) / 2));
}

// Columns are counted from the box's left.
template <typename Ink>
class StripFiller {
 public:
  TENDRIL_INLINE StripFiller(const Strip& strip, const Ink& ink, std::uint8_t alpha,
                             const Plane<Pixel>& target, int left, int top)
      : strip_(strip),
        ink_(ink),
        alpha_(alpha),
        pixels_(target.at(left, top)),
        stride_(target.stride),
        left_(left),
        top_(top) {}

  // Columns with changes in them.
  TENDRIL_INLINE void sum(int from, int to) {
    alignas(32) static constexpr float kColumns[8] = {0, 1, 2, 3, 0, 1, 2, 3};
    alignas(32) static constexpr float kRows[8] = {0, 0, 0, 0, 4, 4, 4, 4};
    for (int x = from; x < to; x += 4) {
      const U32 block = strip_.take_block(x);
      const F32 columns = Add(ink_.column(left_ + x), Load(kF32, kColumns));
      const auto sources = shade_four([&](int row) TENDRIL_INLINE_LAMBDA {
        return ink_.place(columns, Add(ink_.row(top_ + row), Load(kF32, kRows)));
      });
      // All are read before any is written, so that no load waits to hear where a store went.
      U32 rows[4];
      TENDRIL_UNROLL
      for (int row = 0; row < 4; ++row) {
        rows[row] = ink_.over(load_block_row(pixels_ + row * stride_ + x, stride_), sources[row],
                              weight_for(coverage_in_row(block, row), alpha_));
      }
      TENDRIL_UNROLL
      for (int row = 0; row < 4; ++row)
        store_block_row(rows[row], pixels_ + row * stride_ + x, stride_);
    }
  }

  // Columns without changes, in whole vectors. Returns where those end.
  TENDRIL_INLINE int carry_over(int from, int to) {
    if (strip_.is_blank()) return to;
    to -= (to - from) & (kLanes - 1);
    const U32 coverage = strip_.coverage();
    if (alpha_ == 255 && AllTrue(kU32, Eq(coverage, Set(kU32, 255)))) {
      for (int x = from; x < to; x += kLanes) {
        TENDRIL_UNROLL
        for (int first = 0; first < kStripRows; first += 4) {
          const auto sources = shade_four(
              [&](int row) TENDRIL_INLINE_LAMBDA { return place_in_row(x, first + row); });
          TENDRIL_UNROLL
          for (int row = 0; row < 4; ++row) paint(x, first + row, sources[row]);
        }
      }
      return to;
    }
    alignas(32) std::uint32_t levels[kStripRows];
    Store(coverage, kU32, levels);
    for (std::uint64_t rows = bits_of(Gt(BitCast(kI32, coverage), Zero(kI32))); rows != 0;
         rows &= rows - 1) {
      const int row = std::countr_zero(rows);
      const Factor weight = weight_for(Set(kU16, levels[row] * 257), alpha_);
      for (int x = from; x < to; x += kLanes)
        paint(x, row, ink_.shade(place_in_row(x, row)), weight);
    }
    return to;
  }

 private:
  template <typename Place>
  TENDRIL_INLINE auto shade_four(const Place& place) const {
    const std::array places{place(0), place(1), place(2), place(3)};
    return std::array{ink_.shade(places[0]), ink_.shade(places[1]), ink_.shade(places[2]),
                      ink_.shade(places[3])};
  }

  TENDRIL_INLINE auto place_in_row(int x, int row) const {
    return ink_.place(Add(ink_.column(left_ + x), lane_numbers()), ink_.row(top_ + row));
  }

  template <typename... SourceAndWeight>
  TENDRIL_INLINE void paint(int x, int row, const SourceAndWeight&... source) {
    Pixel* pixels = pixels_ + row * stride_ + x;
    StoreU(ink_.over(LoadU(kU32, pixels), source...), kU32, pixels);
  }

  Strip strip_;
  const Ink& ink_;
  std::uint8_t alpha_;
  Pixel* pixels_;
  std::ptrdiff_t stride_;
  int left_;
  int top_;
};

template <typename Ink, typename... Sources>
HWY_NOINLINE void fill_with(const EdgeRun& edges, const PixelBox box, std::int32_t* zeros,
                            std::uint8_t alpha, const Plane<Pixel> target,
                            const Sources&... sources) {
  const Cells cells(edges, box, zeros, 4);
  const Ink ink(sources...);
  for (int index = 0, top = box.top; top < box.bottom; ++index, top += kStripRows) {
    StripFiller<Ink> filler(cells.strip(index), ink, alpha, target, box.left, top);
    int done = 0;
    for (std::uint64_t tiles = bridged(cells.touched(index)); tiles != 0;) {
      const std::uint64_t past_run = tiles + (tiles & -tiles);
      const int from = filler.carry_over(done, cells.tile_start(std::countr_zero(tiles)));
      done = cells.tile_start(std::countr_zero(past_run));
      filler.sum(from, done);
      tiles &= past_run;
    }
  }
}

void fill_solid(const EdgeRun& edges, const PixelBox& box, std::int32_t* zeros, Solid solid,
                const Plane<Pixel>& target) {
  if (raster::alpha_of(solid.color) == 255) {
    fill_with<SolidInk<kOpaqueApart>>(edges, box, zeros, solid.alpha, target, solid.color);
  } else {
    fill_with<SolidInk<false>>(edges, box, zeros, solid.alpha, target, solid.color);
  }
}

void fill_gradient(const EdgeRun& edges, const PixelBox& box, std::int32_t* zeros,
                   const Brush& brush, const Plane<Pixel>& target) {
  if (const auto* two = std::get_if<TwoColorShading>(brush.shading))
    return fill_with<TwoColorInk>(edges, box, zeros, brush.alpha, target, *two);
  const auto& gradient = std::get<GradientShading>(*brush.shading);
  if (gradient.opaque) {
    fill_with<FewStopsInk<kOpaqueApart>>(edges, box, zeros, brush.alpha, target, gradient,
                                         brush.segments);
  } else {
    fill_with<FewStopsInk<false>>(edges, box, zeros, brush.alpha, target, gradient, brush.segments);
  }
}

template <typename Ink>
TENDRIL_INLINE void fill_rectangle_with(FixedPoint low, FixedPoint high, Solid solid,
                                        const Plane<Pixel>& target) {
  const Ink ink(solid.color);
  const int left = floor_px(low.x);
  const int last = (ceil_px(high.x) - left - 1) & -kLanes;  // where the last vector starts
  // How much of each pixel of a vector is right of x.
  const auto right_of = [&](int x, int vector) HWY_ATTR {
    const float first = static_cast<float>((left + vector + 1) * kSubpixels - x) / kSubpixels;
    return clamped(Add(Set(kF32, first), lane_numbers()), 0, 1);
  };
  const auto paint = [&](Pixel* pixels, auto... weight) TENDRIL_INLINE_LAMBDA {
    StoreU(ink.over(LoadU(kU32, pixels), {}, weight...), kU32, pixels);
  };

  const std::ptrdiff_t stride = target.stride;
  Pixel* row = target.at(left, floor_px(low.y));
  if (((low.x | low.y | high.x | high.y) & (kSubpixels - 1)) == 0 && solid.alpha == 255) {
    const U32 last_lanes = first_lanes(floor_px(high.x) - left - last);
    for (int rows = floor_px(high.y - low.y); rows > 0; --rows, row += stride) {
#pragma GCC unroll 2
      for (int x = 0; x < last; x += kLanes) paint(row + x);
      const U32 below = LoadU(kU32, row + last);
      StoreU(IfVecThenElse(last_lanes, ink.over(below, {}), below), kU32, row + last);
    }
    return;
  }
  for (int y = low.y; y < high.y;) {
    // One row that is partly covered, or all those that are wholly so.
    const int height = std::min(kSubpixels - (y & (kSubpixels - 1)), high.y - y);
    const int rows = height == kSubpixels ? floor_px(high.y - y) : 1;
    y += rows * height;
    const F32 row_area = Set(kF32, static_cast<float>(height) / kSubpixels * kFullArea);
    const auto weight_between = [&](F32 from, F32 to) HWY_ATTR {
      const I32 area =
          BitCast(kI32, Sub(rounded_bits(Mul(row_area, from)), rounded_bits(Mul(row_area, to))));
      return weight_for(spread_bytes<0, 0>(Strip::coverage_of(area)), solid.alpha);
    };
    const Factor first_weight = weight_between(right_of(low.x, 0), right_of(high.x, 0));
    const Pixel* const end = row + rows * stride;
    if (last == 0) {
      for (; row != end; row += stride) paint(row, first_weight);
      continue;
    }
    const Factor last_weight = weight_between(Set(kF32, 1), right_of(high.x, last));
    const auto paint_rows = [&](auto... weight) TENDRIL_INLINE_LAMBDA {
      for (; row != end; row += stride) {
        paint(row, first_weight);
#pragma GCC unroll 2
        for (int x = kLanes; x < last; x += kLanes) paint(row + x, weight...);
        paint(row + last, last_weight);
      }
    };
    if (last == kLanes || (height == kSubpixels && solid.alpha == 255)) {
      paint_rows();
    } else {
      paint_rows(weight_between(Set(kF32, 1), Zero(kF32)));
    }
  }
}

void fill_rectangle(FixedPoint low, FixedPoint high, Solid solid, const Plane<Pixel>& target) {
  if (raster::alpha_of(solid.color) == 255) {
    fill_rectangle_with<SolidInk<kOpaqueApart>>(low, high, solid, target);
  } else {
    fill_rectangle_with<SolidInk<false>>(low, high, solid, target);
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
