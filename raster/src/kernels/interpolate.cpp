// Writes a triangle's texture coordinates and colours into planes.

#include <bit>

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/interpolate.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "raster/src/kernels/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

// A writer is called as write(columns, rows, offset, store) for each vector: its coordinates from
// the anchor, where it is in the planes, which are laid out alike, and a way to store it there.

template <typename Walk>
TENDRIL_INLINE void write_coordinates(const Walk& walk, const TriangleRamps& ramps,
                                      const MeshPlanes& planes) {
  const Ramp u = ramps.u;
  const Ramp v = ramps.v;
  float* const us = planes.u.first;
  float* const vs = planes.v.first;
  walk(planes.u,
       [&](F32 columns, F32 rows, std::ptrdiff_t offset, const auto& store) TENDRIL_INLINE_LAMBDA {
         store(BitCast(kU32, ramp_at(u, in_row(u, rows), columns)), us + offset);
         store(BitCast(kU32, ramp_at(v, in_row(v, rows), columns)), vs + offset);
       });
}

template <typename Walk>
TENDRIL_INLINE void write_colors(const Walk& walk, const TriangleRamps& ramps,
                                 const Plane<Pixel> colors) {
  const std::array<Ramp, 4> color = ramps.color;
  const auto least = BitCast(kU8, Set(kU32, ramps.least_color));
  const auto most = BitCast(kU8, Set(kU32, ramps.most_color));
  walk(colors,
       [&](F32 columns, F32 rows, std::ptrdiff_t offset, const auto& store) TENDRIL_INLINE_LAMBDA {
         const auto level = [&](int c) HWY_ATTR {
           return rounded_bits(clamped(ramp_at(color[c], in_row(color[c], rows), columns), 0, 255));
         };
         const U32 packed = Or(Or(And(level(0), Set(kU32, 255)), hn::ShiftLeft<8>(level(1))),
                               Or(hn::ShiftLeft<16>(level(2)), hn::ShiftLeft<24>(level(3))));
         const auto bounded = Min(Max(BitCast(kU8, packed), least), most);
         // No premultiplied channel may exceed alpha.
         const auto valid = Min(bounded, BitCast(kU8, spread_bytes<3, 3>(bounded)));
         store(BitCast(kU32, valid), colors.first + offset);
       });
}

template <typename Walk>
TENDRIL_INLINE void write_fine_colors(const Walk& walk, const TriangleRamps& ramps,
                                      const MeshPlanes& planes) {
  const std::array<Ramp, 4> color = ramps.color;
  Pixel* const red_blue = planes.colors.first;
  Pixel* const green_alpha = planes.fine_green_alpha.first;
  const auto pair_of = [](Pixel pixel, int shift) HWY_ATTR {
    return BitCast(kU16, Set(kU32, pixel << shift & 0xFF00FF00U));
  };
  const Colors least{pair_of(ramps.least_color, 8), pair_of(ramps.least_color, 0)};
  const Colors most{pair_of(ramps.most_color, 8), pair_of(ramps.most_color, 0)};
  walk(planes.colors,
       [&](F32 columns, F32 rows, std::ptrdiff_t offset, const auto& store) TENDRIL_INLINE_LAMBDA {
         const auto level = [&](int c) HWY_ATTR {
           const F32 exact = ramp_at(color[c], in_row(color[c], rows), columns);
           // Adding 2^15 leaves 256ths in the low bits.
           return BitCast(kU32, Add(clamped(exact, 0, 255), Set(kF32, 0x1p15F)));
         };
         const auto pair = [&](int c, U16 low, U16 high) HWY_ATTR {
           const U16 both =
               OddEven(BitCast(kU16, hn::ShiftLeft<16>(level(c + 2))), BitCast(kU16, level(c)));
           return BitCast(kU32, Min(Max(both, low), high));
         };
         store(pair(0, least.red_blue, most.red_blue), red_blue + offset);
         store(pair(1, least.green_alpha, most.green_alpha), green_alpha + offset);
       });
}

// walk(plane, write) calls a writer.
template <typename Walk>
TENDRIL_INLINE void write_planes(const Walk& walk, const TriangleRamps& ramps,
                                 const MeshPlanes& planes) {
  if (planes.u.first != nullptr) write_coordinates(walk, ramps, planes);
  if (planes.fine_green_alpha.first != nullptr) {
    write_fine_colors(walk, ramps, planes);
  } else if (planes.colors.first != nullptr) {
    write_colors(walk, ramps, planes.colors);
  }
}

// `for_each_row` calls its argument with the left, right and y of each row that is not empty.
template <typename ForEachRow>
TENDRIL_INLINE void write_rows(const ForEachRow& for_each_row, const TriangleRamps& ramps,
                               const MeshPlanes& planes) {
  const Anchor anchor = ramps.anchor;
  const auto walk = [&](const auto plane, const auto& write) TENDRIL_INLINE_LAMBDA {
    for_each_row([&](int left, int right, int y) TENDRIL_INLINE_LAMBDA {
      const F32 rows = Set(kF32, static_cast<float>(y - anchor.y));
      F32 columns = columns_from(left - anchor.x);
      std::ptrdiff_t offset = plane.at(left, y) - plane.first;
      int rest = right - left;
      for (; rest > kLanes; rest -= kLanes, offset += kLanes) {
        write(columns, rows, offset, [](U32 values, auto* to) TENDRIL_INLINE_LAMBDA {
          StoreU(BitCast(kU8, values), kU8, reinterpret_cast<std::uint8_t*>(to));
        });
        columns = Add(columns, Set(kF32, kLanes));
      }
      write(columns, rows, offset, [&](U32 values, auto* to) TENDRIL_INLINE_LAMBDA {
        auto* bytes = reinterpret_cast<std::uint8_t*>(to);
        const U32 old = BitCast(kU32, LoadU(kU8, bytes));
        StoreU(BitCast(kU8, IfVecThenElse(first_lanes(rest), values, old)), kU8, bytes);
      });
    });
  };
  write_planes(walk, ramps, planes);
}

void interpolate(std::span<const Span> spans, const TriangleRamps& ramps,
                 const MeshPlanes& planes) {
  const auto for_each_row = [&](const auto& write) TENDRIL_INLINE_LAMBDA {
    for (const Span& span : spans) write(span.left, span.right, span.y);
  };
  write_rows(for_each_row, ramps, planes);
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
    const F32 column = Min(Max(Ceil(Sub(x, Set(kF32, 0.5F))), box_left), box_right);
    return BitCast(kI32, Sub(rounded_bits(column), Set(kU32, kRoundingBits)));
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
  write_rows(for_each_row, ramps, planes);
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<InterpolateKernel> kInterpolateVersions = TENDRIL_FOR_EACH_TARGET(interpolate);
const Versions<SheetKernel> kSheetVersions = TENDRIL_FOR_EACH_TARGET(interpolate_sheet);
const Versions<SheetRowsKernel> kSheetRowsVersions = TENDRIL_FOR_EACH_TARGET(sheet_rows);
}  // namespace tendril::raster
#endif
