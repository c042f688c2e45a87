// Finds the boundary of polygons that may cross, touch or retrace themselves.
//
// Summing signed areas is exact only where windings are 0 or 1. So a line sweeps down the shape,
// keeping its chains of edges in order from left to right, and only the stretches with inside on
// one hand and outside on the other are kept. Those alternate along every row even where rounding
// has two chains in the wrong order, so a mistake costs a sliver of area and never leaks.

#pragma once

#include <tendril/raster/paint.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "raster/src/geometry/polygons.h"
#include "raster/src/prepare/edge_list.h"
#include "raster/src/prepare/pair_untangler.h"

namespace tendril::raster {

class Untangler {
 public:
  // A boundary may be cut into `most_pieces` more than its shape has.
  void start_frame(PixelSize picture, std::size_t most_pieces);

  // Adds the boundary's edges in `window`, whose place does not affect them. False, with none
  // added, if the shape has so many crossings that sampling it is quicker.
  bool add_boundary(const Polygons& polygons, const Bounds& bounds, FillRule rule,
                    const PixelBox& window, EdgeList& edges);

  // The heights in the picture of the last shape's edges, summed.
  std::int64_t edge_rows() const { return edge_rows_; }
  // How many more edges this frame's boundaries have than its shapes.
  std::size_t edges_gained() const { return edges_gained_; }
  // Since it was last asked, in steps of about a nanosecond.
  std::int64_t take_work_done() { return std::exchange(work_done_, 0); }

 private:
  // A stretch of a chain: 1 where the inside is on its right, -1 on its left, and 0 on both or
  // neither.
  struct Piece {
    const FixedPoint* corner = nullptr;  // the last one at or above `top`
    int step = 0;  // to the corner below: 1 if the chain was drawn downwards, else -1
    std::int32_t top = 0;
    std::int32_t bottom = 0;
    int weight = 0;
    int ring = 0;
  };

  // A polygon's corners, from its highest and back to that.
  struct Ring {
    static constexpr int kBackwards = 1;
    static constexpr int kUnused = 2;
    static constexpr int kForwards = 4;

    std::size_t first = 0;
    std::size_t last = 0;
    int uses = 0;  // how its pieces run along the boundary

    bool is_whole() const { return uses == kForwards || uses == kBackwards; }
  };

  // Consecutive edges of which none goes up, or none goes down.
  struct Chain {
    Piece rest;  // since its weight last changed
    std::int32_t left = 0;
    std::int32_t right = 0;
    int top_partner = 0;  // the chain that it meets there
    int bottom_partner = 0;
    const FixedPoint* corner = nullptr;  // at the top of the edge that the sweep last saw
    double x_per_y = 0;                  // of that edge
    int position = 0;                    // in the order, when last looked for
    int winding = 0;                     // on its right

    void move_to(std::int32_t y);
    // In the middle of a row of subpixels, on that edge.
    double x_in(std::int32_t row) const { return corner->x + (row - corner->y + 0.5) * x_per_y; }
  };

  void snap(std::span<const Point> polygon, const Bounds& bounds);
  void drop_detours(std::size_t first);
  void add_chains(int ring);

  bool is_scribble(const Bounds& bounds) const;
  bool add_by_pairs(const PixelBox& window, EdgeList& edges);
  bool add_by_sweep(const Bounds& bounds, const PixelBox& window, EdgeList& edges);

  bool sweep();
  bool swap_crossings_above(std::int32_t y);
  void insert(int one, int other);
  void remove(int one, int other);
  void reweigh(int from, int to);
  void watch(int position);
  std::int32_t first_doubt(Chain& left, Chain& right) const;
  std::pair<std::int32_t, int> earliest_doubt() const;
  double x_now(int chain);
  int position_of(int chain);
  void keep(const Piece& rest);
  void add_edges(const Piece& piece, const PixelBox& window, EdgeList& edges) const;

  PixelSize picture_;
  std::size_t most_pieces_ = 0;
  std::size_t edges_gained_ = 0;
  std::int64_t work_done_ = 0;
  PairUntangler pairs_;

  // For the shape in hand.
  PlainVector<FixedPoint> corners_;
  std::int64_t corner_count_ = 0;  // of those that rings use
  PlainVector<Ring> rings_;
  PlainVector<Chain> chains_;
  PlainVector<std::uint64_t> turns_;  // where chains start and end
  std::vector<int> order_;            // the chains at the sweep, from the left
  std::vector<std::int32_t> doubts_;  // when each may first be past the next; padded
  std::int32_t no_doubt_above_ = 0;
  PlainVector<Piece> pieces_;
  int winding_mask_ = 0;
  std::int32_t now_ = 0;
  std::int64_t edge_rows_ = 0;
  std::int64_t work_left_ = 0;
};

}  // namespace tendril::raster
