#include "raster/src/draw/pixel_part.h"

#include <algorithm>
#include <bit>

#include "raster/src/kernels/edges.h"

namespace tendril::raster {
namespace {

// From one point to the next in its row, and to the next row.
constexpr Point kAcross{1.0 / 16, -1.0 / 256};
constexpr Point kDown{1.0 / 256, 1.0 / 16};

int count_of(const PixelPoints& points) {
  // Not std::popcount, which is a call into a library on the baseline x86.
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t bytes = 0;
  for (std::uint64_t word : points) {
    word -= word >> 1 & 0x55 * kEachByte;
    word = (word & 0x33 * kEachByte) + (word >> 2 & 0x33 * kEachByte);
    bytes += (word + (word >> 4)) & 0x0F * kEachByte;
  }
  const std::uint64_t pairs = (bytes + (bytes >> 8)) & 0x00FF00FF00FF00FF;
  return static_cast<int>(pairs * 0x0001000100010001 >> 48);
}

// `distance` is that of the pixel's centre. Along a row, the points only get further ahead.
PixelPoints points_ahead(Point normal, double columns_per_px, double distance) {
  const double columns_per_row = dot(normal, kDown) * columns_per_px;
  const double behind_in_middle = 8.5 - distance * columns_per_px;
  using Floats = float __attribute__((vector_size(16)));
  using Ints = std::int32_t __attribute__((vector_size(16)));
  // Each word takes a row from each of the four vectors.
  const auto rows_from = [&](float first) {
    const Floats rows = Floats{0, 4, 8, 12} + (first - 7.5F);
    Floats behind =
        static_cast<float>(behind_in_middle) - rows * static_cast<float>(columns_per_row);
    behind = behind > 0 ? behind : 0;
    behind = behind < 16 ? behind : 16;
    // Not every CPU can shift each lane by its own count, but a float's exponent can.
    const auto power = std::bit_cast<Floats>((__builtin_convertvector(behind, Ints) + 127) << 23);
    return std::bit_cast<std::array<std::uint32_t, 4>>(0x10000 -
                                                       __builtin_convertvector(power, Ints));
  };
  const std::array rows{rows_from(0), rows_from(1), rows_from(2), rows_from(3)};
  PixelPoints points;
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word) {
    points[word] = (rows[0][word] | rows[1][word] << 16) |
                   std::uint64_t{rows[2][word] | rows[3][word] << 16} << 32;
  }
  return points;
}

}  // namespace

std::int32_t PixelPart::area_shared_with(const PixelPart& other) const {
  const std::int32_t most = std::max(std::min(area, other.area), 0);
  const std::int32_t least = std::clamp(area + other.area - kFullArea, 0, most);
  PixelPoints both;
  PixelPoints either;
  for (std::size_t i = 0; i < points.size(); ++i) {
    both[i] = points[i] & other.points[i];
    either[i] = points[i] | other.points[i];
  }
  // Rounding at T-junctions and slivers can take a sum a little past a whole pixel.
  if (both == PixelPoints{}) return least > kFullArea / 64 ? least : 0;
  if (either == kAllPoints) return least;
  return std::max(most * count_of(both) / std::min(count_of(points), count_of(other.points)),
                  least);
}

ConvexShape::ConvexShape(std::span<const Point> corners_px) : side_count_(corners_px.size()) {
  for (std::size_t i = 0; i < side_count_; ++i) {
    const Point from = corners_px[i];
    const Point to = corners_px[(i + 1) % side_count_];
    const Point inwards = perpendicular(to - from) / std::max(distance(from, to), 1e-100);
    // A side and its reverse come to the same numbers.
    const double across = dot(inwards, kAcross);
    const bool flipped = across < 0 || (across == 0 && inwards.y < 0);
    sides_[i] = {flipped ? to : from, flipped ? -inwards : inwards, flipped ? ~0ULL : 0,
                 1 / std::max(std::abs(across), 1e-9)};
  }
}

PixelPoints ConvexShape::points_in(int x, int y) {
  PixelPoints inside = kAllPoints;
  for (Side& side : std::span(sides_).first(side_count_)) {
    // No point is further than this from the centre.
    constexpr double kReachPx = 0.71;
    const double distance = dot(side.normal, Point{x + 0.5, y + 0.5} - side.origin);
    if (std::abs(distance) > kReachPx) {
      if ((distance > 0) == (side.flip != 0)) return {};
      continue;
    }
    if (distance != side.last_distance)
      side.last_ahead = points_ahead(side.normal, side.columns_per_px, distance);
    side.last_distance = distance;
    for (std::size_t i = 0; i < inside.size(); ++i) inside[i] &= side.last_ahead[i] ^ side.flip;
  }
  return inside;
}

}  // namespace tendril::raster
