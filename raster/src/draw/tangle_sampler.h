// Coverage for a shape that crosses itself too often to find its boundary. Windings are counted
// along many lines in each row, at 64 places in each pixel, which takes no longer for more
// crossings.

#pragma once

#include <cstdint>
#include <vector>

#include "raster/src/prepare/shape.h"

namespace tendril::raster {

class TangleSampler {
 public:
  void reserve(int width, std::size_t edge_count);

  // Writes a span for each row of `box`, and returns their end.
  Span* scan(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
             const Plane<std::uint8_t>& coverage, Span* out);

 private:
  // An edge in one row. Its x is in 65,536ths of a place, from the box's left.
  struct Crosser {
    std::int64_t x_at_first_line = 0;  // of the row, which it may not reach
    std::int64_t x_per_line = 0;
    std::uint8_t first_line = 0;
    std::uint8_t line_count = 0;
    std::int8_t winding = 0;
  };

  void add_crosser(FixedPoint from, FixedPoint to, int left, int y, int lines);
  void sample_line(int line, int width, int winding_mask);

  std::vector<std::uint32_t> in_band_;  // edges
  std::vector<Crosser> crossers_;
  // Zeros between uses.
  std::vector<std::int32_t> changes_;   // in winding, at each place
  std::vector<std::uint64_t> changed_;  // a bit for each place
  std::vector<int> places_inside_;      // for each pixel
};

}  // namespace tendril::raster
