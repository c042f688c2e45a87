// Writes a triangle's texture coordinates and colours into planes.

#if defined(TENDRIL_INTERPOLATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_INTERPOLATE_INL_H
#undef TENDRIL_INTERPOLATE_INL_H
#else
#define TENDRIL_INTERPOLATE_INL_H
#endif

#include <bit>

#include "raster/src/kernels/kernels.h"
#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

// Some ramps' values at the anchor's column, for each row of a box.
template <std::size_t kCount>
class RowStarts {
 public:
  TENDRIL_INLINE RowStarts(const std::array<Ramp, kCount>& ramps, Anchor anchor, int top,
                           int bottom, float lift = 0)
      : ramps_(ramps), top_(top) {
    for (int y = top; y < bottom; y += kLanes) {
      const F32 rows = columns_from(y - anchor.y);
      TENDRIL_UNROLL
      for (std::size_t i = 0; i < kCount; ++i)
        Store(Add(in_row(ramps[i], rows), Set(kF32, lift)), kF32, starts_[i] + (y - top));
    }
  }

  TENDRIL_INLINE F32 at(int ramp, F32 columns, int y) const {
    return ramp_at(ramps_[ramp], Set(kF32, starts_[ramp][y - top_]), columns);
  }

 private:
  std::array<Ramp, kCount> ramps_;
  int top_;
  alignas(32) float starts_[kCount][kBandRows];
};

// `for_each_row` calls its argument with the left, right and y of each row that is not empty.
template <typename ForEachRow>
class PlaneWriter {
 public:
  TENDRIL_INLINE PlaneWriter(const ForEachRow& for_each_row, int top, int bottom,
                             const TriangleRamps& ramps)
      : for_each_row_(for_each_row), top_(top), bottom_(bottom), ramps_(ramps) {}

  TENDRIL_INLINE void write(const MeshPlanes& planes) const {
    if (planes.u.first != nullptr) write_coordinates(planes.u, planes.v.first);
    if (planes.fine_green_alpha.first != nullptr) {
      write_fine_colors(planes.colors, planes.fine_green_alpha.first);
    } else if (planes.colors.first != nullptr) {
      write_colors(planes.colors);
    }
  }

 private:
  // Calls write(columns, y, offset, store) for each vector: its columns from the anchor, its row,
  // where it is in the planes, which are laid out alike, and a way to store it there.
  template <typename T, typename Write>
  TENDRIL_INLINE void walk(const Plane<T> plane, const Write& write) const {
    const I32 from_anchor = ConvertTo(kI32, columns_from(-ramps_.anchor.x));
    for_each_row_([&](int left, int right, int y) TENDRIL_INLINE_LAMBDA {
      F32 columns = ConvertTo(kF32, Add(Set(kI32, left), from_anchor));
      std::ptrdiff_t offset = plane.at(left, y) - plane.first;
      int rest = right - left;
      for (; rest > kLanes; rest -= kLanes, offset += kLanes) {
        write(columns, y, offset, [](auto values, T* to) TENDRIL_INLINE_LAMBDA {
          StoreU(values, hn::DFromV<decltype(values)>(), to);
        });
        columns = Add(columns, Set(kF32, kLanes));
      }
      write(columns, y, offset, [&](auto values, T* to) TENDRIL_INLINE_LAMBDA {
        const hn::DFromV<decltype(values)> tag;
        const auto old = LoadU(tag, to);
        StoreU(Xor(old, And(Xor(old, values), BitCast(tag, first_lanes(rest)))), tag, to);
      });
    });
  }

  TENDRIL_INLINE void write_coordinates(const Plane<float> us, float* const vs) const {
    const RowStarts<2> starts({ramps_.u, ramps_.v}, ramps_.anchor, top_, bottom_);
    walk(us,
         [&](F32 columns, int y, std::ptrdiff_t offset, const auto& store) TENDRIL_INLINE_LAMBDA {
           const F32 u = starts.at(0, columns, y);
           const F32 v = starts.at(1, columns, y);
           store(u, us.first + offset);
           store(v, vs + offset);
         });
  }

  TENDRIL_INLINE void write_colors(const Plane<Pixel> colors) const {
    // This leaves 256ths of a level in a float's low byte, and whole ones, plus 0x4000, in the next
    // two. Only a sliver's ramps overshoot further, and any of its colours will do there.
    constexpr float kLift = 0x1.8p15F + 0.5F;
    const RowStarts<4> starts(ramps_.color, ramps_.anchor, top_, bottom_, kLift);
    const auto lifted = [](Pixel pixel) HWY_ATTR {
      const Colors levels = unpack(Set(kU32, pixel));
      return Colors{Or(levels.red_blue, Set(kU16, 0x4000)),
                    Or(levels.green_alpha, Set(kU16, 0x4000))};
    };
    const Colors least = lifted(ramps_.least_color);
    const Colors most = lifted(ramps_.most_color);
    walk(colors, [&](F32 columns, int y, std::ptrdiff_t offset,
                     const auto& store) TENDRIL_INLINE_LAMBDA {
      const auto level = [&](int c) HWY_ATTR { return BitCast(kU32, starts.at(c, columns, y)); };
      const auto pair = [&](int c, U16 low, U16 high) HWY_ATTR {
        const U16 both = OddEven(BitCast(kU16, hn::ShiftLeft<8>(level(c + 2))),
                                 BitCast(kU16, hn::ShiftRight<8>(level(c))));
        return Min(Max(both, low), high);
      };
      const auto bounded =
          BitCast(kU8, pack({And(pair(0, least.red_blue, most.red_blue), Set(kU16, 255)),
                             pair(1, least.green_alpha, most.green_alpha)}));
      // No premultiplied channel may exceed alpha.
      store(BitCast(kU32, Min(bounded, BitCast(kU8, spread_bytes<3, 3>(bounded)))),
            colors.first + offset);
    });
  }

  TENDRIL_INLINE void write_fine_colors(const Plane<Pixel> red_blue,
                                        Pixel* const green_alpha) const {
    const RowStarts<4> starts(ramps_.color, ramps_.anchor, top_, bottom_);
    const auto pair_of = [](Pixel pixel, int shift) HWY_ATTR {
      return BitCast(kU16, Set(kU32, pixel << shift & 0xFF00FF00U));
    };
    const Colors least{pair_of(ramps_.least_color, 8), pair_of(ramps_.least_color, 0)};
    const Colors most{pair_of(ramps_.most_color, 8), pair_of(ramps_.most_color, 0)};
    walk(red_blue, [&](F32 columns, int y, std::ptrdiff_t offset,
                       const auto& store) TENDRIL_INLINE_LAMBDA {
      const auto level = [&](int c) HWY_ATTR {
        // Adding 2^15 leaves 256ths in the low bits.
        return BitCast(kU32, Add(clamped(starts.at(c, columns, y), 0, 255), Set(kF32, 0x1p15F)));
      };
      const auto pair = [&](int c, U16 low, U16 high) HWY_ATTR {
        const U16 both =
            OddEven(BitCast(kU16, hn::ShiftLeft<16>(level(c + 2))), BitCast(kU16, level(c)));
        return BitCast(kU32, Min(Max(both, low), high));
      };
      store(pair(0, least.red_blue, most.red_blue), red_blue.first + offset);
      store(pair(1, least.green_alpha, most.green_alpha), green_alpha + offset);
    });
  }

  const ForEachRow& for_each_row_;
  int top_;
  int bottom_;
  const TriangleRamps& ramps_;
};

void interpolate(std::span<const Span> spans, const TriangleRamps& ramps,
                 const MeshPlanes& planes) {
  if (spans.empty()) return;
  const auto for_each_row = [&](const auto& write) TENDRIL_INLINE_LAMBDA {
    for (const Span& span : spans) write(span.left, span.right, span.y);
  };
  PlaneWriter(for_each_row, spans.front().y, spans.back().y + 1, ramps).write(planes);
}

TENDRIL_INLINE F32 x_on(const Side& side, F32 y) {
  return Add(Set(kF32, side.top_x), Mul(Sub(y, Set(kF32, side.top_y)), Set(kF32, side.x_per_y)));
}

struct Rows {
  I32 lefts;
  I32 rights;
};

// For a vector of rows, the pixels whose centres are in the triangle, and those that its sides on
// the rim touch. Neighbours cut their shared side alike, and so leave no gap.
TENDRIL_INLINE Rows find_rows(const TriangleSides& triangle, const PixelBox& box, int top) {
  const auto& [tall, upper, lower] = triangle.sides;
  const F32 row_tops = columns_from(top);
  const F32 centres = Add(row_tops, Set(kF32, 0.5F));
  const F32 one = x_on(tall, centres);
  const F32 other =
      IfThenElse(Lt(centres, Set(kF32, lower.top_y)), x_on(upper, centres), x_on(lower, centres));
  const auto inside =
      And(Ge(centres, Set(kF32, tall.top_y)), Lt(centres, Set(kF32, tall.bottom_y)));
  const F32 box_left = Set(kF32, static_cast<float>(box.left));
  const F32 box_right = Set(kF32, static_cast<float>(box.right));
  F32 left = IfThenElse(inside, Min(one, other), Set(kF32, 1e9F));
  F32 right = IfThenElse(inside, Max(one, other), Set(kF32, -1e9F));

  for (unsigned on_rim = triangle.on_rim; on_rim != 0; on_rim &= on_rim - 1) {
    // Half a pixel reaches the centre of any that is touched; the rest allows for rounding.
    constexpr float kMargin = 1.0F / 32;
    const Side& side = triangle.sides[std::countr_zero(on_rim)];
    const F32 from = Sub(row_tops, Set(kF32, kMargin));
    const F32 to = Add(row_tops, Set(kF32, 1 + kMargin));
    const F32 top_y = Set(kF32, side.top_y);
    const F32 bottom_y = Set(kF32, side.bottom_y);
    const F32 first = x_on(side, Max(from, top_y));
    const F32 last = IfThenElse(Ge(to, bottom_y), Set(kF32, side.bottom_x), x_on(side, to));
    const auto touches = And(Ge(to, top_y), Le(from, bottom_y));
    const F32 reach = Set(kF32, 0.5F + kMargin);
    left = IfThenElse(touches, Min(left, Sub(Min(first, last), reach)), left);
    right = IfThenElse(touches, Max(right, Add(Max(first, last), reach)), right);
  }
  const auto first_centre_from = [&](F32 x) HWY_ATTR {
    // A centre just at x may fall to either side, but to the same one for both neighbours.
    return BitCast(kI32,
                   Sub(rounded_bits(Min(Max(x, box_left), box_right)), Set(kU32, kRoundingBits)));
  };
  const auto in_box = Lt(row_tops, Set(kF32, static_cast<float>(box.bottom)));
  return {first_centre_from(left), first_centre_from(IfThenElse(in_box, right, box_left))};
}

Span* sheet_rows(const TriangleSides& triangle, const PixelBox& box, Span* out) {
  for (int top = box.top; top < box.bottom; top += kLanes) {
    alignas(32) std::int32_t lefts[kLanes];
    alignas(32) std::int32_t rights[kLanes];
    const Rows rows = find_rows(triangle, box, top);
    Store(rows.lefts, kI32, lefts);
    Store(rows.rights, kI32, rights);
    for (int row = 0; row < kLanes; ++row) {
      *out = {lefts[row], rights[row], top + row};
      out += lefts[row] < rights[row] ? 1 : 0;
    }
  }
  return out;
}

void interpolate_sheet(const TriangleSides& triangle, const PixelBox& part,
                       const TriangleRamps& ramps, const MeshPlanes& planes) {
  const PixelBox box = part;
  alignas(32) std::int32_t lefts[kBandRows];
  alignas(32) std::int32_t rights[kBandRows];
  std::uint64_t filled = 0;
  for (int row = 0; row < box.height(); row += kLanes) {
    const Rows rows = find_rows(triangle, box, box.top + row);
    Store(rows.lefts, kI32, lefts + row);
    Store(rows.rights, kI32, rights + row);
    filled |= bits_of(Lt(rows.lefts, rows.rights)) << row;
  }
  const auto for_each_row = [&](const auto& write) TENDRIL_INLINE_LAMBDA {
    for (std::uint64_t rest = filled; rest != 0; rest &= rest - 1) {
      const int row = std::countr_zero(rest);
      write(lefts[row], rights[row], box.top + row);
    }
  };
  PlaneWriter(for_each_row, box.top, box.bottom, ramps).write(planes);
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
