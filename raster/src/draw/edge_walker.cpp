#include "raster/src/draw/edge_walker.h"

#include <bit>
#include <cstdlib>

namespace tendril::raster {
namespace {

constexpr int kFraction = kSubpixels - 1;
// From a height in subpixels to the area of a pixel-wide strip.
constexpr int kHeightToArea = kFullArea / kSubpixels;
// From twice an area in square subpixels.
constexpr int kDoubleAreaShift = 2 * kSubpixelBits + 1 - 16;

// Walks one edge's part in the box, row by row. Without kClamped, that part must be inside the
// box's columns.
template <bool kClamped>
class Walk {
 public:
  Walk(const Edge& edge, Cells& cells)
      : edge_(edge),
        cells_(cells),
        left_(cells.box.left * kSubpixels),
        width_(cells.box.width()),
        sign_(static_cast<std::uint32_t>(edge.winding)) {}

  void run(int from_y, int to_y, int from_x, int to_x) {
    const int run = std::abs(edge_.bottom.x - edge_.top.x);
    const int rise = edge_.bottom.y - edge_.top.y;
    const int first_row = (from_y >> kSubpixelBits) - cells_.box.top;
    std::uint32_t* row = cells_.areas + first_row * cells_.stride;
    const double rise_per_run = static_cast<double>(rise) / std::max(run, 1);
    if (run > rise) {
      const auto rise_32 = static_cast<std::int64_t>(rise_per_run * 0x1p32);
      int row_index = first_row;
      each_row(from_y, to_y, from_x, row, [&](std::uint32_t* line, int low, int high, int height) {
        cells_.touched[row_index++ / Cells::kStripRows] |= tiles_between(low, high);
        add_wide(line, low, high, height, rise_32);
      });
      return;
    }
    const auto rise_16 = static_cast<std::int64_t>(rise_per_run * 0x1p16);
    each_row(from_y, to_y, from_x, row, [&](std::uint32_t* line, int low, int high, int height) {
      add_narrow(line, low, high, height, rise_16);
    });
    const std::uint64_t tiles =
        tiles_between(std::min(from_x, to_x) - left_, std::max(from_x, to_x) - left_);
    const int first_strip = first_row / Cells::kStripRows;
    const int last_strip = (((to_y - 1) >> kSubpixelBits) - cells_.box.top) / Cells::kStripRows;
#pragma GCC unroll 8
    for (int strip = 0; strip < Cells::kStrips; ++strip) {
      cells_.touched[strip] |=
          tiles & -static_cast<std::uint64_t>(static_cast<unsigned>(strip - first_strip) <=
                                              static_cast<unsigned>(last_strip - first_strip));
    }
  }

 private:
  template <typename AddPiece>
  void each_row(int y, int to_y, int from_x, std::uint32_t* row, const AddPiece& add_piece) const {
    const std::int64_t slope = edge_.slope;
    const int top_y = edge_.top.y;
    const int top_x = edge_.top.x - left_;
    const int stride = cells_.stride;
    int x = from_x - left_;
    do {
      const int next_y = std::min((y | kFraction) + 1, to_y);
      const int next_x = top_x + static_cast<int>(((next_y - top_y) * slope + (1LL << 31)) >> 32);
      add_piece(row, std::min(x, next_x), std::max(x, next_x), next_y - y);
      row += stride;
      x = next_x;
      y = next_y;
    } while (y < to_y);
  }

  int column(int cell) const { return kClamped ? std::clamp(cell, 0, width_) : cell; }

  std::uint64_t tiles_between(int low_x, int high_x) const {
    const int first = column(low_x >> kSubpixelBits) >> cells_.tile_shift;
    const int last = column((high_x >> kSubpixelBits) + 2) >> cells_.tile_shift;
    return (2ULL << last) - (1ULL << first);
  }

  void add(std::uint32_t* row, int cell, int area) const {
    row[column(cell)] += static_cast<std::uint32_t>(area) * sign_;
  }

  // A piece that reaches at most one cell past its first, without a branch.
  void add_narrow(std::uint32_t* row, int low, int high, int height, std::int64_t rise_16) const {
    const int cell = low >> kSubpixelBits;
    const int end = high - cell * kSubpixels;
    const int beyond = std::max(end - kSubpixels, 0);
    const int height_beyond =
        static_cast<int>(std::min<std::int64_t>(beyond * rise_16 >> 16, height));
    // The areas left of the piece: in both cells, and in the second alone.
    const int left_in_both = (height * ((low & kFraction) + end)) >> kDoubleAreaShift;
    const int left_in_second = (height_beyond * beyond) >> kDoubleAreaShift;
    add(row, cell, height * kHeightToArea - left_in_both + left_in_second);
    add(row, cell + 1, left_in_both - 2 * left_in_second);
    add(row, cell + 2, left_in_second);
  }

  // A piece of any width: a triangle in its first cell, then trapezoids, then all but a triangle.
  void add_wide(std::uint32_t* row, int low, int high, int height, std::int64_t rise_32) const {
    const int first = low >> kSubpixelBits;
    const int last = high >> kSubpixelBits;
    if (last - first < 2) return add_narrow(row, low, high, height, rise_32 >> 16);

    const auto triangle = [&](std::int64_t base) {
      return static_cast<int>((base * base * rise_32) >> (32 + kDoubleAreaShift));
    };
    int covered = triangle(kSubpixels - (low & kFraction));
    add(row, first, covered);
    const int from = kClamped ? std::max(first + 1, std::min(0, last - 1)) : first + 1;
    const int to = kClamped ? std::min(last, width_) : last;
    std::int64_t middle_height = (from * kSubpixels + kSubpixels / 2 - low) * rise_32;
    for (int cell = from; cell < to; ++cell, middle_height += rise_32 * kSubpixels) {
      const auto now_covered = static_cast<int>((middle_height * kHeightToArea) >> 32);
      add(row, cell, now_covered - covered);
      covered = now_covered;
    }
    const int left_in_last = triangle(high & kFraction);
    add(row, last, height * kHeightToArea - left_in_last - covered);
    add(row, last + 1, left_in_last);
  }

  const Edge& edge_;
  Cells& cells_;
  int left_;
  int width_;
  std::uint32_t sign_;
};

// The edge must have some height in the box.
inline void walk_edge(const Edge& edge, Cells& cells) {
  const int from_y = std::max(edge.top.y, cells.box.top * kSubpixels);
  const int to_y = std::min(edge.bottom.y, cells.box.bottom * kSubpixels);
  const int from_x = edge.x_at(from_y);
  const int to_x = edge.x_at(to_y);
  if (std::min(from_x, to_x) >= cells.box.left * kSubpixels &&
      std::max(from_x, to_x) <= cells.box.right * kSubpixels) {
    Walk<false>(edge, cells).run(from_y, to_y, from_x, to_x);
  } else {
    Walk<true>(edge, cells).run(from_y, to_y, from_x, to_x);
  }
}

}  // namespace

Cells make_cells(std::uint32_t* areas, const PixelBox& box) {
  // 64 tiles, of 8 columns or more, cover the box and the cells past it.
  const int shift = std::bit_width(static_cast<unsigned>(box.width() + 2) >> 6);
  return {areas, stride_for(box.width()), box, std::max(shift, 3)};
}

void walk_edges(std::span<const Edge> edges, Cells& cells) {
  for (const Edge& edge : edges) {
    if (std::max(edge.top.y, cells.box.top * kSubpixels) <
        std::min(edge.bottom.y, cells.box.bottom * kSubpixels)) {
      walk_edge(edge, cells);
    }
  }
}

void walk_shape(const Shape& shape, const ShapeStore& store, Cells& cells) {
  const int top = cells.box.top * kSubpixels;
  const int bottom = cells.box.bottom * kSubpixels;
  const std::span<const Edge> edges = store.edges_of(shape);
  const EdgeBlock* block = store.blocks_of(shape);
  // Gathering the band's edges without a branch, then walking them, mispredicts far less.
  constexpr std::size_t kGathered = 64;
  const Edge* gathered[kGathered + EdgeBlock::kEdges];
  for (std::size_t first = 0; first < edges.size();) {
    std::size_t count = 0;
    for (; first < edges.size() && count < kGathered; first += EdgeBlock::kEdges, ++block) {
      if (block->top >= bottom || block->bottom <= top) continue;
      for (std::size_t i = first; i < std::min(first + EdgeBlock::kEdges, edges.size()); ++i) {
        gathered[count] = &edges[i];
        count +=
            static_cast<int>(edges[i].top.y < bottom) & static_cast<int>(edges[i].bottom.y > top);
      }
    }
    for (std::size_t i = 0; i < count; ++i) walk_edge(*gathered[i], cells);
  }
}

}  // namespace tendril::raster
