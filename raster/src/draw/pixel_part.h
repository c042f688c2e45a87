// Which part of a pixel a shape covers, and not only how much. That tells two shapes that meet in a
// pixel from two that overlap there.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

// A bit for each of 16 x 16 points in a pixel. Their grid is a little turned, so no two are level.
using PixelPoints = std::array<std::uint64_t, 4>;
inline constexpr PixelPoints kAllPoints{~0ULL, ~0ULL, ~0ULL, ~0ULL};

struct PixelPart {
  PixelPoints points{};
  std::int32_t area = 0;  // exact, out of kFullArea

  // Exact where one part holds the other, or they only touch, or together they fill the pixel.
  std::int32_t area_shared_with(const PixelPart& other) const;

  void add(const PixelPart& other, std::int32_t shared_area) {
    for (std::size_t i = 0; i < points.size(); ++i) points[i] |= other.points[i];
    area += other.area - shared_area;
  }
};

// A triangle or a convex quad. Two that share a side share none of the points along it.
class ConvexShape {
 public:
  // Clockwise on the screen.
  explicit ConvexShape(std::span<const Point> corners_px);

  PixelPoints points_in(int x, int y);

 private:
  // Points are ahead of a side where dot(normal, point - origin) is positive.
  struct Side {
    Point origin;
    Point normal;
    std::uint64_t flip = 0;     // all ones if the shape is behind it
    double columns_per_px = 0;  // of points, along its normal

    // Along an upright or a level side, each pixel is like the last.
    double last_distance = 1;
    PixelPoints last_ahead = kAllPoints;
  };

  std::array<Side, 4> sides_;
  std::size_t side_count_;
};

}  // namespace tendril::raster
