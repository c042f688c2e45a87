// Adds the exact area beside edges into cells, a strip of rows at a time. A vector is one column of
// the strip, so steep and shallow edges share a loop, and summing along rows needs no shuffles.
//
// Every number is a function of the edge and of the pixel alone. So strips and crops of any size
// agree, and the areas of a row always come to just the edge's height in it.

#if defined(TENDRIL_WALKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_WALKING_INL_H
#undef TENDRIL_WALKING_INL_H
#else
#define TENDRIL_WALKING_INL_H
#endif

#include <bit>

#include "raster/src/kernels/edges.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

inline constexpr int kStripRows = kLanes;

// Each cell holds the change in signed area from the pixel on its left. What is left of the box
// goes into the first column, and what is right of it into one past the last.
class Strip {
 public:
  // `cells` is zero, and must be left so.
  TENDRIL_INLINE Strip(std::int32_t* cells, const PixelBox& box, int top)
      : cells_(cells),
        left_(box.left),
        width_(box.width()),
        top_(top),
        bottom_(std::min(top + kStripRows, box.bottom)),
        tile_shift_(std::max<int>(std::bit_width(static_cast<unsigned>(width_) >> 6), 3)) {}

  // Bit i is set if there may be changes in the tile from column `tile_start(i)`.
  TENDRIL_INLINE std::uint64_t walk(const EdgeRun& run) const {
    std::uint64_t touched = 0;
    for (int first = 0; first < run.count; first += 64) {
      // Planning all before walking any lets each walk's loop know its length early.
      Crossing crossings[64];
      Crossing* end = crossings;
      for (std::uint64_t found = find_edges(run, first); found != 0; found &= found - 1) {
        plan(run.edges[first + std::countr_zero(found)], *end);
        touched |= (2ULL << (end->last >> tile_shift_)) - (1ULL << (end->first >> tile_shift_));
        ++end;
      }
      for (const Crossing* crossing = crossings; crossing != end; ++crossing) walk(*crossing);
    }
    return touched;
  }

  TENDRIL_INLINE int tile_start(int tile) const {
    return std::min(tile << tile_shift_, (width_ + 8) & ~7);
  }

  // Clears the column.
  TENDRIL_INLINE I32 take(int column) const {
    const I32 changes = Load(kI32, cells_ + column * kLanes);
    Store(Zero(kI32), kI32, cells_ + column * kLanes);
    return changes;
  }

 private:
  // An edge's part in the strip: its heights from the edge's top, and the columns that it changes.
  struct Crossing {
    const Edge* edge;
    float start;
    float end;
    float boundary;  // the first column's left side, from the edge's own column
    int first;
    int last;
  };

  // A bit for each of up to 64 edges that has some height in the strip.
  TENDRIL_INLINE std::uint64_t find_edges(const EdgeRun& run, int first) const {
    const int count = std::min(run.count - first, 64);
    std::uint64_t found = 0;
    for (int done = 0; done < count; done += 2 * kLanes) {
      const auto starts = Lt(LoadU(kI16, run.first_rows + first + done), Set(kI16, bottom_));
      const auto ends = Gt(LoadU(kI16, run.end_rows + first + done), Set(kI16, top_));
      std::uint64_t bits = 0;
      StoreMaskBits(kI16, And(starts, ends), reinterpret_cast<std::uint8_t*>(&bits));
      found |= bits << done;
    }
    return found & (~0ULL >> (64 - count));
  }

  TENDRIL_INLINE void add(int column, I32 area) const {
    std::int32_t* cell = cells_ + column * kLanes;
    Store(Add(Load(kI32, cell), area), kI32, cell);
  }

  TENDRIL_INLINE void plan(const Edge& edge, Crossing& crossing) const {
    // Its neighbours along the path are the likeliest to be wanted by the next strips.
    __builtin_prefetch(reinterpret_cast<const char*>(&edge) - 2 * sizeof edge);
    __builtin_prefetch(reinterpret_cast<const char*>(&edge) + 3 * sizeof edge);
    constexpr float kPerSubpixel = 1.0F / kSubpixels;
    const float start = static_cast<float>(top_ * kSubpixels - edge.top_subpixels) * kPerSubpixel;
    const float end = std::min(start + static_cast<float>(bottom_ - top_), edge.height);

    // The columns that it crosses. Outside them, with a margin for rounding, each row's area is
    // exactly none or all. The lift makes truncation round down.
    constexpr int kLift = 2 * kLongestEdgePx;
    constexpr float kMargin = 1.0F / 128;
    const float run_at_start = std::max(start, 0.0F) * edge.x_per_y;
    const float run_at_end = end * edge.x_per_y;
    const int origin = edge.column - left_;
    const auto column_of = [&](float run) {
      return std::clamp(static_cast<int>(edge.x + run) + (origin - kLift), 0, width_);
    };
    const int first = column_of(std::min(run_at_start, run_at_end) + (kLift - kMargin));
    const int last = column_of(std::max(run_at_start, run_at_end) + (kLift + 1 + kMargin));
    crossing = {&edge, start, end, static_cast<float>(first - origin), first, last};
  }

  TENDRIL_INLINE void walk(const Crossing& crossing) const {
    const Edge edge = *crossing.edge;
    const float end = crossing.end;
    const int first = crossing.first;
    const int last = crossing.last;

    const F32 row_tops = Add(Set(kF32, crossing.start), lane_numbers());
    const F32 upper = clamped(row_tops, 0, end);
    const F32 lower = clamped(Add(row_tops, Set(kF32, 1)), 0, end);
    const F32 row_area = Mul(Sub(lower, upper), Set(kF32, kFullArea));
    const F32 x_per_y = Set(kF32, edge.x_per_y);
    const F32 leftmost = Add(Set(kF32, edge.x), Min(Mul(upper, x_per_y), Mul(lower, x_per_y)));

    // Of the row's area, the part whose piece of the edge is left of a line `along` from its end.
    const auto passed_at = [&](F32 along) HWY_ATTR {
      return Min(Max(Mul(along, Set(kF32, edge.area_per_x)), Zero(kF32)), row_area);
    };
    // Rounds to an integer, offset by a constant that the differences cancel.
    const auto signed_area = [&](F32 area) HWY_ATTR {
      return BitCast(kI32, Add(Xor(area, Set(kF32, edge.sign)), Set(kF32, 0x1.8p23F)));
    };
    F32 boundary = Set(kF32, crossing.boundary);
    F32 passed = passed_at(Sub(boundary, leftmost));
    I32 covered = BitCast(kI32, Set(kF32, 0x1.8p23F));
    for (int column = first; column < last; ++column) {
      // What has passed covers the pixel, and what passes in it covers the part to its right.
      boundary = Add(boundary, Set(kF32, 1));
      const F32 along = Sub(boundary, leftmost);
      const F32 now_passed = passed_at(along);
      const F32 to_right =
          Sub(along, Mul(Add(passed, now_passed), Set(kF32, edge.half_x_per_area)));
      const I32 now_covered = signed_area(Add(passed, Mul(Sub(now_passed, passed), to_right)));
      add(column, Sub(now_covered, covered));
      passed = now_passed;
      covered = now_covered;
    }
    add(last, Sub(signed_area(row_area), covered));
  }

  std::int32_t* cells_;
  int left_;
  int width_;
  int top_;
  int bottom_;
  int tile_shift_;
};

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
