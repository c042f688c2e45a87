// Cells to coverage. Four rows go together, which shares the loop's cost and its mispredictions.

#include <bit>
#include <cstring>

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/sweep.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

constexpr int kRows = Cells::kStripRows;

HWY_INLINE I32 running_sums(I32 changes) {
  I32 sums = Add(changes, hn::ShiftLeftLanes<1>(kI32, changes));
  sums = Add(sums, hn::ShiftLeftLanes<2>(kI32, sums));
#if HWY_MAX_BYTES >= 32
  sums = Add(sums, ConcatLowerLower(kI32, hn::Broadcast<3>(sums), Zero(kI32)));
#endif
  return sums;
}

HWY_INLINE I32 last_lane(I32 lanes) {
  return TableLookupLanes(lanes, IndicesFromVec(kI32, Set(kI32, kLanes - 1)));
}

template <FillRule kRule>
HWY_INLINE U32 coverage_of(I32 area) {
  U32 covered;
  if constexpr (kRule == FillRule::kNonZero) {
    covered = Min(BitCast(kU32, Max(area, Sub(Zero(kI32), area))), Set(kU32, kFullArea));
  } else {
    covered = And(BitCast(kU32, area), Set(kU32, 2 * kFullArea - 1));
    covered = Min(covered, Sub(Set(kU32, 2 * kFullArea), covered));
  }
  const U32 times_255 = Sub(hn::ShiftLeft<8>(covered), covered);
  return hn::ShiftRight<16>(Add(times_255, Set(kU32, kFullArea / 2)));
}

// The uncovered pixels at the start or the end of a span, counted up to 16.
HWY_INLINE int blank_at_start(const std::uint8_t* coverage) {
  std::uint64_t words[2];
  std::memcpy(words, coverage, sizeof words);
  return (std::countr_zero(words[0]) + (words[0] == 0 ? std::countr_zero(words[1]) : 0)) / 8;
}

HWY_INLINE int blank_at_end(const std::uint8_t* coverage_end) {
  std::uint64_t words[2];
  std::memcpy(words, coverage_end - sizeof words, sizeof words);
  return (std::countl_zero(words[1]) + (words[1] == 0 ? std::countl_zero(words[0]) : 0)) / 8;
}

// Starting a new span costs more than summing two untouched tiles.
HWY_INLINE std::uint64_t bridged(std::uint64_t tiles, bool all) {
  if (all) return (~0ULL >> std::countl_zero(tiles)) & (~0ULL << std::countr_zero(tiles));
  return tiles | (tiles << 1 & (tiles >> 1 | tiles >> 2)) | (tiles << 2 & tiles >> 1);
}

template <FillRule kRule>
class StripSweeper {
 public:
  HWY_INLINE StripSweeper(const Cells& cells, std::uint8_t* coverage, int strip)
      : areas_(reinterpret_cast<std::int32_t*>(cells.areas) + strip * kRows * cells.stride),
        coverage_(coverage + strip * kRows * cells.stride),
        stride_(cells.stride),
        left_(cells.box.left),
        width_(cells.box.width()),
        top_(cells.box.top + strip * kRows) {
    for (I32& carry : carries_) carry = Zero(kI32);
  }

  // Columns with changes in them.
  HWY_INLINE Span* sum(int from, int to, Span* out) {
    for (int x = from; x < to; x += kLanes) {
      TENDRIL_UNROLL
      for (int row = 0; row < kRows; ++row) {
        std::int32_t* changes = areas_ + row * stride_ + x;
        const I32 sums = running_sums(LoadU(kI32, changes));
        StoreU(Zero(kI32), kI32, changes);
        StoreU(U8FromU32(coverage_of<kRule>(Add(sums, carries_[row]))), kByteEach,
               coverage_ + row * stride_ + x);
        carries_[row] = Add(carries_[row], last_lane(sums));
      }
    }
    TENDRIL_UNROLL
    for (int row = 0; row < kRows; ++row) {
      std::uint8_t* line = coverage_ + row * stride_;
      const int start = from + blank_at_start(line + from);
      const int end = std::min(to - blank_at_end(line + to), width_);
      *out = {left_ + start, left_ + end, top_ + row, line + start};
      out += start < end ? 1 : 0;
    }
    return out;
  }

  // Columns without changes, where each row keeps its coverage.
  HWY_INLINE Span* carry_over(int from, int to, Span* out) {
    TENDRIL_UNROLL
    for (int row = 0; row < kRows; ++row) {
      const std::uint32_t level = GetLane(coverage_of<kRule>(carries_[row]));
      *out = {left_ + from, left_ + std::min(to, width_), top_ + row, nullptr};
      if (level > 0 && level < 255) {
        out->coverage = coverage_ + row * stride_ + from;
        std::memset(out->coverage, static_cast<int>(level), to - from);
      }
      out += level > 0 ? 1 : 0;
    }
    return out;
  }

 private:
  std::int32_t* areas_;
  std::uint8_t* coverage_;
  int stride_;
  int left_;
  int width_;
  int top_;
  I32 carries_[kRows];
};

template <FillRule kRule>
Span* sweep_by(const Cells& cells, bool one_span_per_row, std::uint8_t* coverage, Span* out) {
  const int last_column = cells.stride - kRowSlack;
  for (int strip = 0; strip < Cells::kStrips; ++strip) {
    if (cells.touched[strip] == 0) continue;
    StripSweeper<kRule> sweeper(cells, coverage, strip);
    int done = 0;
    for (std::uint64_t tiles = bridged(cells.touched[strip], one_span_per_row); tiles != 0;) {
      const std::uint64_t past_run = tiles + (tiles & -tiles);
      const int from = std::countr_zero(tiles) << cells.tile_shift;
      const int to = std::min(std::countr_zero(past_run) << cells.tile_shift, last_column);
      if (done > 0) out = sweeper.carry_over(done, from, out);
      out = sweeper.sum(from, to, out);
      done = to;
      tiles &= past_run;
    }
  }
  return out;
}

Span* sweep(const Cells& cells, FillRule rule, bool one_span_per_row, std::uint8_t* coverage,
            Span* spans) {
  return rule == FillRule::kNonZero
             ? sweep_by<FillRule::kNonZero>(cells, one_span_per_row, coverage, spans)
             : sweep_by<FillRule::kEvenOdd>(cells, one_span_per_row, coverage, spans);
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<SweepKernel> kSweepVersions = TENDRIL_FOR_EACH_TARGET(sweep);
}
#endif
