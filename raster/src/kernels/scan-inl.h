// From edges to spans of coverage.

#if defined(TENDRIL_SCAN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_SCAN_INL_H
#undef TENDRIL_SCAN_INL_H
#else
#define TENDRIL_SCAN_INL_H
#endif

#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/walking-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

// A byte for each of a block's columns, in each row's lane.
TENDRIL_INLINE U32 by_rows(U32 block) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kOrder = [] {
    std::array<std::uint8_t, 16> order{};
    for (int i = 0; i < 16; ++i) order[i] = Strip::byte_of(i % 4, i / 4);
    return order;
  }();
  return BitCast(kU32, TableLookupBytes(BitCast(kU8, block), LoadDup128(kU8, kOrder.data())));
}

// Stores eight bytes in each of two rows from each 128 bits, which are four rows apart.
TENDRIL_INLINE void store_row_pairs(U32 rows, std::uint8_t* to, int stride) {
  constexpr hn::FixedTag<std::uint8_t, 8> kRow;
  const auto store_pair = [&](auto pair, std::uint8_t* first) HWY_ATTR {
    StoreU(LowerHalf(kRow, pair), kRow, first);
    StoreU(UpperHalf(kRow, pair), kRow, first + stride);
  };
#if HWY_MAX_BYTES >= 32
  constexpr hn::FixedTag<std::uint8_t, 16> kPair;
  store_pair(LowerHalf(kPair, BitCast(kU8, rows)), to);
  store_pair(UpperHalf(kPair, BitCast(kU8, rows)), to + 4 * stride);
#else
  store_pair(BitCast(kU8, rows), to);
#endif
}

// Where each row's coverage starts and ends, from four columns at a time.
class Extents {
 public:
  TENDRIL_INLINE explicit Extents(int column) : column_(Set(kI32, column)) {}

  TENDRIL_INLINE void add(U32 four_levels) {
    const I32 levels = BitCast(kI32, four_levels);
    const auto blank = Eq(levels, Zero(kI32));
    const auto none_yet = Eq(first_levels_, Zero(kI32));
    first_levels_ = IfThenElse(none_yet, levels, first_levels_);
    first_ = IfThenElse(none_yet, column_, first_);
    column_ = Add(column_, Set(kI32, 4));
    last_levels_ = IfThenElse(blank, last_levels_, levels);
    end_ = IfThenElse(blank, end_, column_);
  }

  TENDRIL_INLINE I32 starts() const {
    return Add(first_, zeros_in(first_levels_, {0xFFU, 0xFFFFU, 0xFFFFFFU}));
  }
  // 0 or less for a row without coverage.
  TENDRIL_INLINE I32 ends() const {
    return Sub(end_, zeros_in(last_levels_, {0xFF000000U, 0xFFFF0000U, 0xFFFFFF00U}));
  }

 private:
  TENDRIL_INLINE static I32 zeros_in(I32 levels, std::array<std::uint32_t, 3> masks) {
    I32 count = Zero(kI32);
    TENDRIL_UNROLL
    for (const std::uint32_t mask : masks) {
      const I32 part = And(levels, BitCast(kI32, Set(kU32, mask)));
      count = Sub(count, VecFromMask(kI32, Eq(part, Zero(kI32))));
    }
    return count;
  }

  I32 column_;
  I32 first_ = Zero(kI32);
  I32 first_levels_ = Zero(kI32);
  I32 end_ = Zero(kI32);
  I32 last_levels_ = Zero(kI32);
};

TENDRIL_INLINE std::uint64_t all_between(std::uint64_t tiles) {
  return (~0ULL >> std::countl_zero(tiles)) & (~0ULL << std::countr_zero(tiles));
}

template <typename Source>
class Sweeper {
 public:
  TENDRIL_INLINE Sweeper(const Source& strip, const Plane<std::uint8_t>& coverage, int top)
      : strip_(strip),
        coverage_(coverage.at(coverage.left, top)),
        stride_(coverage.stride),
        left_(coverage.left),
        top_(top) {}

  // Columns with changes in them.
  TENDRIL_INLINE Span* sum(int from, int to, Span* out) {
    Extents extents(from);
    for (int x = from; x < to; x += 8) {
      const U32 first = by_rows(strip_.take_block(x));
      const U32 second = by_rows(strip_.take_block(x + 4));
      store_row_pairs(InterleaveLower(kU32, first, second), coverage_ + x, stride_);
      store_row_pairs(InterleaveUpper(kU32, first, second), coverage_ + x + 2 * stride_, stride_);
      extents.add(first);
      extents.add(second);
    }
    alignas(32) std::int32_t starts[kStripRows];
    alignas(32) std::int32_t ends[kStripRows];
    Store(extents.starts(), kI32, starts);
    Store(extents.ends(), kI32, ends);
    keep_in_memory(starts);
    keep_in_memory(ends);
    TENDRIL_UNROLL
    for (int row = 0; row < kStripRows; ++row) {
      *out = {left_ + starts[row], left_ + ends[row], top_ + row,
              coverage_ + row * stride_ + starts[row]};
      out += ends[row] > 0 ? 1 : 0;
    }
    return out;
  }

  // Columns without changes, where each row keeps its coverage.
  TENDRIL_INLINE Span* carry_over(int from, int to, Span* out) {
    if (strip_.is_blank()) return out;
    alignas(32) std::uint32_t levels[kStripRows];
    Store(strip_.coverage(), kU32, levels);
    for (int row = 0; row < kStripRows; ++row) {
      *out = {left_ + from, left_ + to, top_ + row, nullptr};
      if (levels[row] - 1 < 254) {
        out->coverage = coverage_ + row * stride_ + from;
        std::fill_n(out->coverage, to - from, levels[row]);
      }
      out += levels[row] > 0 ? 1 : 0;
    }
    return out;
  }

 private:
  Source strip_;
  std::uint8_t* coverage_;
  int stride_;
  int left_;
  int top_;
};

template <typename Source>
TENDRIL_INLINE Span* sweep(const Source& strip, const Cells& cells, std::uint64_t touched, int top,
                           const ScanSetting& setting, Span* out) {
  if (touched == 0) return out;
  Sweeper<Source> sweeper(strip, setting.coverage, top);
  int done = 0;
  for (std::uint64_t tiles = setting.one_span_per_row ? all_between(touched) : bridged(touched);
       tiles != 0;) {
    const std::uint64_t past_run = tiles + (tiles & -tiles);
    const int from = cells.tile_start(std::countr_zero(tiles));
    out = sweeper.carry_over(done, from, out);
    done = cells.tile_start(std::countr_zero(past_run));
    out = sweeper.sum(from, done, out);
    tiles &= past_run;
  }
  return out;
}

Span* scan(const EdgeRun& edges, const PixelBox& box, const ScanSetting& setting, Span* out) {
  const Cells cells(edges, box, setting.cells, 8);
  if (setting.clip_edges.empty()) {
    for (int i = 0, top = box.top; top < box.bottom; ++i, top += kStripRows)
      out = sweep(cells.strip(i), cells, cells.touched(i), top, setting, out);
    return out;
  }
  const Cells clip(setting.clip_edges, box, setting.clip_cells, 8);
  for (int i = 0, top = box.top; top < box.bottom; ++i, top += kStripRows) {
    out = sweep(ClippedStrip(cells.strip(i), clip.strip(i)), cells,
                cells.touched(i) | clip.touched(i), top, setting, out);
  }
  return out;
}

Span* measure(const EdgeRun& edges, const PixelBox& box, std::int32_t* zeros, std::int32_t* areas,
              Span* out) {
  const Cells cells(edges, box, zeros, 1);
  for (int index = 0, top = box.top; top < box.bottom; ++index, top += kStripRows) {
    const std::uint64_t touched = cells.touched(index);
    if (touched == 0) continue;
    Strip strip = cells.strip(index);
    const int end = cells.tile_start(static_cast<int>(std::bit_width(touched)));
    I32 first = Set(kI32, end);
    I32 last = Set(kI32, -1);
    for (int x = cells.tile_start(std::countr_zero(touched)); x < end; ++x) {
      const I32 sums = strip.take(x);
      StoreU(sums, kI32, areas + x * kBandRows + (top - box.top));
      const auto blank = Eq(sums, Zero(kI32));
      first = IfThenElse(blank, first, Min(first, Set(kI32, x)));
      last = IfThenElse(blank, last, Set(kI32, x));
    }
    alignas(32) std::int32_t firsts[kStripRows];
    alignas(32) std::int32_t lasts[kStripRows];
    Store(first, kI32, firsts);
    Store(last, kI32, lasts);
    for (int row = 0; row < kStripRows; ++row) {
      if (lasts[row] >= 0) *out++ = {box.left + firsts[row], box.left + lasts[row] + 1, top + row};
    }
  }
  return out;
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
