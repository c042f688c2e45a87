// Finds the boundary of a few edges that cross a great deal, where comparing every pair is quicker
// than keeping them in order.
//
// In each row of subpixels every edge has an exact place, so the edges have one order there. The
// winding beside an edge then changes only where another passes it, or starts or ends on its left.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "raster/src/plain_vector.h"
#include "raster/src/prepare/edge_list.h"

namespace tendril::raster {

class PairUntangler {
 public:
  // All of them within kLongestEdgePx each way.
  static constexpr int kMostEdges = 96;

  void start() { lines_.clear(); }
  // Its last corner is its first.
  void add_ring(std::span<const FixedPoint> corners);
  // `winding_mask` picks the bits that count as inside. False, with no edges added, if there would
  // be more than `most_pieces` besides the shape's own.
  bool add_boundary(int winding_mask, std::size_t most_pieces, const PixelBox& window,
                    EdgeList& edges);
  // In steps of about a nanosecond, for the last shape.
  std::int64_t work_done() const { return 16 * std::ssize(lines_) + 16 * std::ssize(changes_); }

 private:
  struct Line {
    FixedPoint top;
    FixedPoint bottom;
    std::int64_t x_in_top_row;  // in 2^-28 of a subpixel
    std::int64_t x_per_y;
    int sign;
    // A line shares the number of a corner with the next in its ring.
    int top_corner;
    int bottom_corner;

    int winding;  // on its left
    int weight;   // 1 with the inside on its right, -1 on its left, or else 0
    std::int32_t weighed_from;
  };

  // In the winding on the left of one line, and of another if they cross.
  struct Change {
    std::int32_t y;
    std::array<std::uint8_t, 2> lines;
    std::array<std::int8_t, 2> amounts;
  };

  struct Piece {
    int line;
    int weight;
    std::int32_t top;
    std::int32_t bottom;
  };

  void sort_lines();
  void compare_pairs();
  void sort_changes();
  void find_pieces(int winding_mask);

  PlainVector<Line> lines_;
  PlainVector<Line> sorted_;  // by their tops
  std::array<std::int32_t, kMostEdges> corner_ys_{};
  PlainVector<Change> changes_;
  PlainVector<Change> in_order_;
  PlainVector<Piece> pieces_;
};

}  // namespace tendril::raster
