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
  TENDRIL_INLINE explicit Strip(std::int32_t* cells) : cells_(cells) {}

  // Adds a column to the running sums, and clears it.
  TENDRIL_INLINE I32 take(int column) {
    sums_ = Add(sums_, Load(kI32, cells_ + column * kLanes));
    Store(Zero(kI32), kI32, cells_ + column * kLanes);
    return sums_;
  }

  // The coverage of four columns: a byte for each, in each row's lane.
  TENDRIL_INLINE U32 take_four(int column) {
    const I32 a = take(column);
    const I32 b = take(column + 1);
    const I32 c = take(column + 2);
    const I32 d = take(column + 3);
    return Or(coverage_of(a, c), hn::ShiftLeft<8>(coverage_of(b, d)));
  }

  // Each row's, from the last column taken until the next change.
  TENDRIL_INLINE U32 coverage() const { return coverage_of(sums_, Zero(kI32)); }
  TENDRIL_INLINE bool is_blank() const { return AllTrue(kI32, Eq(sums_, Zero(kI32))); }

  // Of two signed areas, in the halves of each lane.
  TENDRIL_INLINE static U32 coverage_of(I32 first, I32 second) {
    const auto magnitude = [](I32 sum) HWY_ATTR { return Min(Abs(sum), Set(kI32, kFullArea - 1)); };
    const I32 area = Or(hn::ShiftLeft<16>(magnitude(second)), magnitude(first));
    return BitCast(kU32, MulFixedPoint15(BitCast(kI16, area), Set(kI16, 255)));
  }

 private:
  std::int32_t* cells_;
  I32 sums_ = Zero(kI32);
};

// The strips of a box, with the edges added. Columns are taken in tiles of at least `step`.
class Cells {
 public:
  // `cells` is zero, and must be left so by taking every tile that is touched.
  TENDRIL_INLINE Cells(const EdgeRun& edges, const PixelBox& box, std::int32_t* cells, int step)
      : cells_(cells),
        strip_columns_(stride_for(box.width())),
        end_column_((box.width() + step) & -step),
        tile_shift_(std::bit_width(static_cast<unsigned>(box.width() >> 6 | (step - 1)))) {
    add(edges, box);
  }

  TENDRIL_INLINE Strip strip(int index) const {
    return Strip(cells_ + index * strip_columns_ * kLanes);
  }
  // Bit i is set if there may be changes in the tile from column `tile_start(i)`.
  TENDRIL_INLINE std::uint64_t touched(int index) const { return touched_[index]; }
  TENDRIL_INLINE int tile_start(int tile) const {
    return std::min(tile << tile_shift_, end_column_);
  }

 private:
  // Edges' parts in strips. They are planned a vector at a time, and walked one by one.
  struct Crossings {
    static constexpr int kRoom = 64;
    template <typename T>
    struct alignas(32) Each {
      T of[kRoom];
    };

    Each<float> x;  // of the edge's top, within its own column
    Each<float> x_per_y;
    Each<float> area_per_x;       // how much of a row's area lies left of it, for each pixel along
    Each<float> half_x_per_area;  // half the inverse of that
    Each<float> sign;             // -0 if it was drawn upwards, else 0
    Each<float> start;            // the strip's top, from the edge's
    Each<float> end;              // likewise, where either ends
    Each<float> boundary;         // the first column's left side, from the edge's own column
    Each<std::int32_t> strip;
    Each<std::int32_t> first;  // of the columns that it changes
    Each<std::int32_t> last;
  };

  TENDRIL_INLINE static F32 in_px(I32 subpixels) {
    return Mul(ConvertTo(kF32, subpixels), Set(kF32, 1.0F / kSubpixels));
  }

  HWY_NOINLINE void add(const EdgeRun& edges, const PixelBox& box) {
    constexpr int kStripBits = kSubpixelBits + std::countr_zero(unsigned{kStripRows});
    const I32 box_top = Set(kI32, box.top * kSubpixels);
    const I32 box_bottom = Set(kI32, box.bottom * kSubpixels);
    Crossings crossings;
    std::uint64_t planned = 0;
    int slot = 0;
    const auto* numbers = reinterpret_cast<const std::int32_t*>(edges.data());
    for (int left = static_cast<int>(edges.size()) - 2; left > 0;
         left -= kLanes, numbers += 2 * kLanes) {
      const I32 points[] = {LoadU(kI32, numbers), LoadU(kI32, numbers + kLanes),
                            LoadU(kI32, numbers + 2), LoadU(kI32, numbers + 2 + kLanes)};
      const I32 from_y = ConcatOdd(kI32, points[1], points[0]);
      const I32 to_y = ConcatOdd(kI32, points[3], points[2]);
      const I32 top = Min(from_y, to_y);
      const I32 bottom = Max(from_y, to_y);
      const I32 highest = Max(top, box_top);
      const I32 lowest = Min(bottom, box_bottom);
      auto crosses = And(
          And(Lt(highest, lowest), Gt(top, Set(kI32, kPenUp.y))),
          Lt(BitCast(kI32, lane_numbers()), BitCast(kI32, Set(kF32, static_cast<float>(left)))));
      if (AllFalse(kI32, crosses)) continue;

      const auto upwards = Lt(to_y, from_y);
      const I32 from_x = ConcatEven(kI32, points[1], points[0]);
      const I32 to_x = ConcatEven(kI32, points[3], points[2]);
      const I32 top_x = IfThenElse(upwards, to_x, from_x);
      const F32 x = in_px(And(top_x, Set(kI32, kSubpixels - 1)));
      const F32 x_per_y =
          Div(ConvertTo(kF32, Sub(to_x, from_x)), ConvertTo(kF32, Sub(to_y, from_y)));
      const F32 half_x_per_area = Mul(Abs(x_per_y), Set(kF32, 0.5F / kFullArea));
      const F32 area_per_x = Div(Set(kF32, 0.5F), Add(half_x_per_area, Set(kF32, 1e-20F)));
      const F32 sign = BitCast(kF32, hn::ShiftLeft<31>(VecFromMask(kI32, upwards)));
      const I32 origin = Sub(hn::ShiftRight<kSubpixelBits>(top_x), Set(kI32, box.left));
      const auto column_near = [&](F32 run, float shift) HWY_ATTR {
        const F32 lift = Set(kF32, 0x1.8p23F);
        const F32 rounded = Add(Add(Add(x, Set(kF32, shift)), run), lift);
        const I32 column = Add(Sub(BitCast(kI32, rounded), BitCast(kI32, lift)), origin);
        return Min(Max(column, Zero(kI32)), Set(kI32, box.width()));
      };

      I32 strip = hn::ShiftRight<kStripBits>(Sub(highest, box_top));
      I32 strip_top = Add(box_top, hn::ShiftLeft<kStripBits>(strip));
      do {
        const I32 strip_bottom = Add(strip_top, Set(kI32, 1 << kStripBits));
        const F32 start = in_px(Sub(strip_top, top));
        const F32 end = in_px(Sub(Min(strip_bottom, lowest), top));
        // Outside these columns, with a margin for rounding, each row's area is exactly none or
        // all.
        constexpr float kMargin = 1.0F / 128;
        const F32 run_at_start = Mul(Max(start, Zero(kF32)), x_per_y);
        const F32 run_at_end = Mul(end, x_per_y);
        const I32 first = column_near(Min(run_at_start, run_at_end), -0.5F - kMargin);
        const I32 last = column_near(Max(run_at_start, run_at_end), 0.5F + kMargin);
        Store(x, kF32, crossings.x.of + slot);
        Store(x_per_y, kF32, crossings.x_per_y.of + slot);
        Store(area_per_x, kF32, crossings.area_per_x.of + slot);
        Store(half_x_per_area, kF32, crossings.half_x_per_area.of + slot);
        Store(sign, kF32, crossings.sign.of + slot);
        Store(start, kF32, crossings.start.of + slot);
        Store(end, kF32, crossings.end.of + slot);
        Store(ConvertTo(kF32, Sub(first, origin)), kF32, crossings.boundary.of + slot);
        Store(strip, kI32, crossings.strip.of + slot);
        Store(first, kI32, crossings.first.of + slot);
        Store(last, kI32, crossings.last.of + slot);
        planned |= bits_of(crosses) << slot;
        slot += kLanes;
        if (slot == Crossings::kRoom) {
          walk(crossings, planned);
          planned = slot = 0;
        }
        strip = Add(strip, Set(kI32, 1));
        strip_top = strip_bottom;
        crosses = And(crosses, Lt(strip_top, lowest));
      } while (!AllFalse(kI32, crosses));
    }
    walk(crossings, planned);
  }

  HWY_NOINLINE void walk(const Crossings& crossings, std::uint64_t planned) {
    std::int32_t* const cells = cells_;
    const std::ptrdiff_t strip_columns = strip_columns_;
    const int tile_shift = tile_shift_;
    for (; planned != 0; planned &= planned - 1) {
      const int slot = std::countr_zero(planned);
      const auto each = [&](const auto& values) HWY_ATTR { return Set(kF32, values.of[slot]); };
      const std::ptrdiff_t strip = crossings.strip.of[slot];
      const std::ptrdiff_t first = crossings.first.of[slot];
      const std::ptrdiff_t last = crossings.last.of[slot];
      touched_[strip] |= (2ULL << (last >> tile_shift)) - (1ULL << (first >> tile_shift));

      const F32 row_tops = Add(each(crossings.start), lane_numbers());
      const F32 upper = Min(Max(row_tops, Zero(kF32)), each(crossings.end));
      const F32 lower = Min(Max(Add(row_tops, Set(kF32, 1)), Zero(kF32)), each(crossings.end));
      const F32 row_area = Mul(Sub(lower, upper), Set(kF32, kFullArea));
      const F32 x_per_y = each(crossings.x_per_y);
      const F32 leftmost = Add(each(crossings.x), Min(Mul(upper, x_per_y), Mul(lower, x_per_y)));
      const F32 area_per_x = each(crossings.area_per_x);
      const F32 half_x_per_area = each(crossings.half_x_per_area);
      const F32 sign = each(crossings.sign);

      // Of the row's area, the part whose piece of the edge is left of a line `along` from its end.
      const auto passed_at = [&](F32 along) HWY_ATTR {
        return Min(Max(Mul(along, area_per_x), Zero(kF32)), row_area);
      };
      // Rounds to an integer, offset by a constant that the differences cancel.
      const auto signed_area = [&](F32 area) HWY_ATTR {
        return BitCast(kI32, Add(Xor(area, sign), Set(kF32, 0x1.8p23F)));
      };
      F32 boundary = each(crossings.boundary);
      F32 passed = passed_at(Sub(boundary, leftmost));
      I32 covered = BitCast(kI32, Set(kF32, 0x1.8p23F));
      std::int32_t* cell = cells + (strip * strip_columns + first) * kLanes;
      for (const std::int32_t* end = cell + (last - first) * kLanes; cell != end; cell += kLanes) {
        // What has passed covers the pixel, and what passes in it covers the part to its right.
        boundary = Add(boundary, Set(kF32, 1));
        const F32 along = Sub(boundary, leftmost);
        const F32 now_passed = passed_at(along);
        const F32 to_right = Sub(along, Mul(Add(passed, now_passed), half_x_per_area));
        const I32 now_covered = signed_area(Add(passed, Mul(Sub(now_passed, passed), to_right)));
        Store(Add(Load(kI32, cell), Sub(now_covered, covered)), kI32, cell);
        passed = now_passed;
        covered = now_covered;
      }
      Store(Add(Load(kI32, cell), Sub(signed_area(row_area), covered)), kI32, cell);
    }
  }

  std::int32_t* cells_;
  int strip_columns_;
  int end_column_;
  int tile_shift_;
  std::uint64_t touched_[kBandRows / kStripRows] = {};
};

// Two strips, with their coverage multiplied.
class ClippedStrip {
 public:
  TENDRIL_INLINE ClippedStrip(const Strip& own, const Strip& clip) : own_(own), clip_(clip) {}

  TENDRIL_INLINE U32 take_four(int column) {
    return product(own_.take_four(column), clip_.take_four(column));
  }
  TENDRIL_INLINE U32 coverage() const { return product(own_.coverage(), clip_.coverage()); }
  TENDRIL_INLINE bool is_blank() const { return own_.is_blank() || clip_.is_blank(); }

 private:
  // Even and odd bytes are taken apart just as a pixel's channels are.
  TENDRIL_INLINE static U32 product(U32 a, U32 b) { return pack(scaled(unpack(a), unpack(b))); }

  Strip own_;
  Strip clip_;
};

// Starting a new run of tiles costs more than summing an untouched tile or two.
TENDRIL_INLINE std::uint64_t bridged(std::uint64_t tiles) {
  return tiles | (tiles << 1 & (tiles >> 1 | tiles >> 2)) | (tiles << 2 & tiles >> 1);
}

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
