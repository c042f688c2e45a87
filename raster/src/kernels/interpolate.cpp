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

// Calls write(columns, x, store) for each vector of a row; `store` spares what is past its end.
template <typename Write>
TENDRIL_INLINE void along_row(int left, int right, int anchor_x, const Write& write) {
  F32 columns = columns_from(left - anchor_x);
  for (; right - left > kLanes; left += kLanes, columns = Add(columns, Set(kF32, kLanes))) {
    write(columns, left, [](U32 values, auto* to) HWY_ATTR {
      StoreU(BitCast(kU8, values), kU8, reinterpret_cast<std::uint8_t*>(to));
    });
  }
  write(columns, left, [lanes = first_lanes(right - left)](U32 values, auto* to) HWY_ATTR {
    auto* bytes = reinterpret_cast<std::uint8_t*>(to);
    StoreU(BitCast(kU8, IfVecThenElse(lanes, values, BitCast(kU32, LoadU(kU8, bytes)))), kU8,
           bytes);
  });
}

// `for_each_row` calls its argument with the left, right and y of each row that is not empty.
template <typename Rows>
TENDRIL_INLINE void write_coordinates(const Rows& for_each_row, const TriangleRamps& ramps,
                                      const MeshPlanes& planes) {
  const Anchor anchor = ramps.anchor;
  const Ramp u = ramps.u;
  const Ramp v = ramps.v;
  const Plane<float> us = planes.u;
  const std::ptrdiff_t u_to_v = planes.v.first - us.first;
  for_each_row([&](int left, int right, int y) HWY_ATTR {
    const F32 rows = Set(kF32, static_cast<float>(y - anchor.y));
    const F32 u_in_row = in_row(u, rows);
    const F32 v_in_row = in_row(v, rows);
    float* row = us.at(us.left, y);
    along_row(left, right, anchor.x, [&](F32 columns, int x, const auto& store) HWY_ATTR {
      store(BitCast(kU32, ramp_at(u, u_in_row, columns)), row + (x - us.left));
      store(BitCast(kU32, ramp_at(v, v_in_row, columns)), row + (x - us.left) + u_to_v);
    });
  });
}

template <typename Rows>
TENDRIL_INLINE void write_colors(const Rows& for_each_row, const TriangleRamps& ramps,
                                 const Plane<Pixel> colors) {
  const Anchor anchor = ramps.anchor;
  const std::array<Ramp, 4> color = ramps.color;
  const auto least = BitCast(kU8, Set(kU32, ramps.least_color));
  const auto most = BitCast(kU8, Set(kU32, ramps.most_color));
  for_each_row([&](int left, int right, int y) HWY_ATTR {
    const F32 rows = Set(kF32, static_cast<float>(y - anchor.y));
    const F32 starts[4] = {in_row(color[0], rows), in_row(color[1], rows), in_row(color[2], rows),
                           in_row(color[3], rows)};
    Pixel* row = colors.at(colors.left, y);
    along_row(left, right, anchor.x, [&](F32 columns, int x, const auto& store) HWY_ATTR {
      const auto level = [&](int c) HWY_ATTR {
        return rounded_bits(clamped(ramp_at(color[c], starts[c], columns), 0, 255));
      };
      const U32 packed = Or(Or(And(level(0), Set(kU32, 255)), hn::ShiftLeft<8>(level(1))),
                            Or(hn::ShiftLeft<16>(level(2)), hn::ShiftLeft<24>(level(3))));
      const auto bounded = Min(Max(BitCast(kU8, packed), least), most);
      // No premultiplied channel may exceed alpha.
      const auto valid = Min(bounded, BitCast(kU8, spread_bytes<3, 3>(bounded)));
      store(BitCast(kU32, valid), row + (x - colors.left));
    });
  });
}

template <typename Rows>
TENDRIL_INLINE void write_fine_colors(const Rows& for_each_row, const TriangleRamps& ramps,
                                      const MeshPlanes& planes) {
  const Plane<Pixel> colors = planes.colors;
  const std::ptrdiff_t to_green_alpha = planes.fine_green_alpha.first - colors.first;
  const auto pair_of = [](Pixel color, int shift) HWY_ATTR {
    return BitCast(kU16, Set(kU32, color << shift & 0xFF00FF00U));
  };
  const Colors least{pair_of(ramps.least_color, 8), pair_of(ramps.least_color, 0)};
  const Colors most{pair_of(ramps.most_color, 8), pair_of(ramps.most_color, 0)};
  for_each_row([&](int left, int right, int y) HWY_ATTR {
    const F32 rows = Set(kF32, static_cast<float>(y - ramps.anchor.y));
    Pixel* row = colors.at(colors.left, y);
    along_row(left, right, ramps.anchor.x, [&](F32 columns, int x, const auto& store) HWY_ATTR {
      const auto level = [&](int c) HWY_ATTR {
        const F32 exact = ramp_at(ramps.color[c], in_row(ramps.color[c], rows), columns);
        return rounded_bits(Mul(clamped(exact, 0, 255), Set(kF32, 256)));
      };
      const auto pair = [&](int c, U16 low, U16 high) HWY_ATTR {
        const U16 both =
            OddEven(BitCast(kU16, hn::ShiftLeft<16>(level(c + 2))), BitCast(kU16, level(c)));
        return BitCast(kU32, Min(Max(both, low), high));
      };
      store(pair(0, least.red_blue, most.red_blue), row + (x - colors.left));
      store(pair(1, least.green_alpha, most.green_alpha), row + (x - colors.left) + to_green_alpha);
    });
  });
}

template <typename Rows>
TENDRIL_INLINE void write_planes(const Rows& for_each_row, const TriangleRamps& ramps,
                                 const MeshPlanes& planes) {
  if (planes.u.first != nullptr) write_coordinates(for_each_row, ramps, planes);
  if (planes.fine_green_alpha.first != nullptr) {
    write_fine_colors(for_each_row, ramps, planes);
  } else if (planes.colors.first != nullptr) {
    write_colors(for_each_row, ramps, planes.colors);
  }
}

void interpolate(std::span<const Span> spans, const TriangleRamps& ramps,
                 const MeshPlanes& planes) {
  const auto for_each_row = [&](const auto& write) HWY_ATTR {
    for (const Span& span : spans) write(span.left, span.right, span.y);
  };
  write_planes(for_each_row, ramps, planes);
}

TENDRIL_INLINE F32 x_on(const Side& side, F32 y) {
  return Add(Set(kF32, side.top_x), Mul(Sub(y, Set(kF32, side.top_y)), Set(kF32, side.x_per_y)));
}

// For a vector of rows, the pixels whose centres are in the triangle, and those that its sides on
// the rim touch. Neighbours cut their shared side alike, and so leave no gap.
TENDRIL_INLINE void find_rows(const TriangleSides& triangle, const PixelBox& box, int top,
                              std::int32_t* lefts, std::int32_t* rights) {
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
  Store(first_centre_from(left), kI32, lefts);
  Store(first_centre_from(right), kI32, rights);
}

Span* sheet_rows(const TriangleSides& triangle, const PixelBox& box, Span* out) {
  for (int top = box.top; top < box.bottom; top += kLanes) {
    alignas(32) std::int32_t lefts[kLanes];
    alignas(32) std::int32_t rights[kLanes];
    find_rows(triangle, box, top, lefts, rights);
    for (int row = 0; row < std::min(kLanes, box.bottom - top); ++row) {
      if (lefts[row] < rights[row]) *out++ = {lefts[row], rights[row], top + row};
    }
  }
  return out;
}

void interpolate_sheet(const TriangleSides& triangle, const PixelBox& part,
                       const TriangleRamps& ramps, const MeshPlanes& planes) {
  const PixelBox box = part;
  alignas(32) std::int32_t lefts[kBandRows];
  alignas(32) std::int32_t rights[kBandRows];
  for (int row = 0; row < box.height(); row += kLanes) {
    find_rows(triangle, box, box.top + row, lefts + row, rights + row);
  }
  const auto for_each_row = [&](const auto& write) HWY_ATTR {
    for (int row = 0; row < box.height(); ++row) {
      if (lefts[row] < rights[row]) write(lefts[row], rights[row], box.top + row);
    }
  };
  write_planes(for_each_row, ramps, planes);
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
