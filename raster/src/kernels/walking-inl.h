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

  // The coverage of four columns. Each 128 bits hold four rows', in bytes that `byte_of` finds.
  TENDRIL_INLINE U32 take_block(int column) {
    const I32 a = take(column);
    const I32 b = take(column + 1);
    const I32 c = take(column + 2);
    const I32 d = take(column + 3);
    return BitCast(kU32, Or(levels_of(ReorderDemote2To(kI16, a, b)),
                            hn::ShiftLeft<8>(levels_of(ReorderDemote2To(kI16, c, d)))));
  }
  static constexpr std::uint8_t byte_of(int column, int row) {
    return static_cast<std::uint8_t>(column % 2 * 8 + row * 2 + column / 2);
  }

  // Each row's, from the last column taken until the next change.
  TENDRIL_INLINE U32 coverage() const { return coverage_of(sums_); }
  TENDRIL_INLINE bool is_blank() const { return AllTrue(kI32, Eq(sums_, Zero(kI32))); }

  // Of a signed area.
  TENDRIL_INLINE static U32 coverage_of(I32 area) {
    return BitCast(kU32, levels_of(BitCast(kI16, Min(Abs(area), Set(kI32, kFullArea - 1)))));
  }

 private:
  TENDRIL_INLINE static U16 levels_of(hn::Vec<decltype(kI16)> areas) {
    const auto magnitudes = Abs(Max(areas, Set(kI16, 1 - kFullArea)));
    return BitCast(kU16, MulFixedPoint15(magnitudes, Set(kI16, 255)));
  }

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
    Each<float> full_area;        // negative if it was drawn upwards
    Each<float> half_area_per_x;  // half of what it passes of that, for each pixel along
    Each<float> start;            // the strip's top, from the edge's
    Each<float> end;              // likewise, where either ends
    Each<float> boundary;         // the first column's left side, from the edge's own column
    Each<std::uint32_t> strip;
    Each<std::uint32_t> first_cell;  // of the columns that it changes
    Each<std::uint32_t> last_cell;
    Each<std::uint32_t> first_tile;
    Each<std::uint32_t> last_tile;
  };

  TENDRIL_INLINE static F32 in_px(I32 subpixels) {
    return Mul(ConvertTo(kF32, subpixels), Set(kF32, 1.0F / kSubpixels));
  }

  HWY_NOINLINE void add(const EdgeRun& edges, const PixelBox& box) {
    constexpr int kRowBits = std::countr_zero(unsigned{kStripRows});
    constexpr int kStripBits = kSubpixelBits + kRowBits;
    const I32 box_top = Set(kI32, box.top * kSubpixels);
    const I32 box_bottom = Set(kI32, box.bottom * kSubpixels);
    const I32 near_left = Set(kI32, box.left * kSubpixels + kSubpixels / 64);
    Crossings crossings;
    std::uint64_t planned = 0;
    int slot = 0;
    bool is_cut = false;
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
      is_cut |= !AllFalse(kI32, And(crosses, Lt(Min(from_x, to_x), near_left)));
      const I32 top_x = IfThenElse(upwards, to_x, from_x);
      const F32 x = in_px(And(top_x, Set(kI32, kSubpixels - 1)));
      const F32 x_per_y =
          Div(ConvertTo(kF32, Sub(to_x, from_x)), ConvertTo(kF32, Sub(to_y, from_y)));
      const F32 full_area =
          Xor(BitCast(kF32, hn::ShiftLeft<31>(VecFromMask(kI32, upwards))), Set(kF32, kFullArea));
      const F32 half_area_per_x =
          Div(Mul(full_area, Set(kF32, 0.5F)), Add(Abs(x_per_y), Set(kF32, 1e-20F)));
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
        Store(full_area, kF32, crossings.full_area.of + slot);
        Store(half_area_per_x, kF32, crossings.half_area_per_x.of + slot);
        Store(start, kF32, crossings.start.of + slot);
        Store(end, kF32, crossings.end.of + slot);
        Store(ConvertTo(kF32, Sub(first, origin)), kF32, crossings.boundary.of + slot);
        const auto store = [&](I32 values, auto& to)
                               HWY_ATTR { Store(BitCast(kU32, values), kU32, to.of + slot); };
        const I32 strip_start = Mul(strip, Set(kI32, strip_columns_));
        store(strip, crossings.strip);
        store(hn::ShiftLeft<kRowBits>(Add(strip_start, first)), crossings.first_cell);
        store(hn::ShiftLeft<kRowBits>(Add(strip_start, last)), crossings.last_cell);
        store(ShiftRightSame(first, tile_shift_), crossings.first_tile);
        store(ShiftRightSame(last, tile_shift_), crossings.last_tile);
        planned |= bits_of(crosses) << slot;
        slot += kLanes;
        if (slot == Crossings::kRoom) {
          walk(crossings, planned, is_cut);
          planned = slot = 0;
        }
        strip = Add(strip, Set(kI32, 1));
        strip_top = strip_bottom;
        crosses = And(crosses, Lt(strip_top, lowest));
      } while (!AllFalse(kI32, crosses));
    }
    walk(crossings, planned, is_cut);
  }

  // `is_cut` if any of them may start left of the box.
  HWY_NOINLINE void walk(const Crossings& crossings, std::uint64_t planned, bool is_cut) {
    std::int32_t* const cells = cells_;
    for (; planned != 0; planned &= planned - 1) {
      const auto slot = static_cast<unsigned>(std::countr_zero(planned));
      const auto each = [&](const auto& values) HWY_ATTR { return Set(kF32, values.of[slot]); };
      touched_[crossings.strip.of[slot]] |=
          (2ULL << crossings.last_tile.of[slot]) - (1ULL << crossings.first_tile.of[slot]);

      // Its piece of each row.
      const F32 row_tops = Add(each(crossings.start), lane_numbers());
      const F32 upper = Min(Max(row_tops, Zero(kF32)), each(crossings.end));
      const F32 lower = Min(Max(Add(row_tops, Set(kF32, 1)), Zero(kF32)), each(crossings.end));
      const F32 x_per_y = each(crossings.x_per_y);
      const F32 left = Add(each(crossings.x), Min(Mul(upper, x_per_y), Mul(lower, x_per_y)));
      const F32 width = Mul(Sub(lower, upper), Abs(x_per_y));
      const F32 row_area = Mul(Sub(lower, upper), each(crossings.full_area));
      const F32 half_area_per_x = each(crossings.half_area_per_x);
      // The area on its right is a triangle as wide as the piece, and then the row's whole height.
      const auto triangle_of = [&](F32 along) HWY_ATTR {
        const F32 base = Min(Max(along, Zero(kF32)), width);
        return Mul(Mul(base, half_area_per_x), base);
      };
      // Rounds to an integer, offset by a constant that the differences cancel.
      const F32 lift = Set(kF32, 0x1.8p23F);
      F32 boundary = each(crossings.boundary);
      F32 triangle = HWY_UNLIKELY(is_cut) ? triangle_of(Sub(boundary, left)) : Zero(kF32);
      I32 covered = BitCast(kI32, lift);
      std::int32_t* cell = cells + crossings.first_cell.of[slot];
      const std::int32_t* const last = cells + crossings.last_cell.of[slot];
      const auto add_column = [&]() TENDRIL_INLINE_LAMBDA {
        if (cell == last) return false;
        boundary = Add(boundary, Set(kF32, 1));
        const F32 along = Sub(boundary, left);
        const F32 now_triangle = triangle_of(along);
        const F32 beyond = Add(Mul(clamped(Sub(along, width), 0, 1), row_area), lift);
        const I32 now_covered = BitCast(kI32, Add(beyond, Sub(now_triangle, triangle)));
        Store(Add(Sub(now_covered, covered), Load(kI32, cell)), kI32, cell);
        triangle = now_triangle;
        covered = now_covered;
        cell += kLanes;
        return true;
      };
      // Two at a time, so that what is carried over need not change registers.
      while (add_column()) {
        if (!add_column()) break;
      }
      Store(Add(Sub(BitCast(kI32, Add(row_area, lift)), covered), Load(kI32, cell)), kI32, cell);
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

  TENDRIL_INLINE U32 take_block(int column) {
    return product(own_.take_block(column), clip_.take_block(column));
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
