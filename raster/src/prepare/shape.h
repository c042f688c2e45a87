// Polygons in fixed point, ready for any band to walk.

#pragma once

#include <tendril/raster/paint.h>

#include <cstdint>
#include <span>
#include <vector>

#include "raster/src/geometry/polygons.h"
#include "raster/src/geometry/vector_math.h"
#include "raster/src/kernels/spans.h"

namespace tendril::raster {

inline constexpr int kSubpixelBits = 12;
inline constexpr int kSubpixels = 1 << kSubpixelBits;

// Geometry is cut only to this fixed, far box. Cutting it to the surface would move edges, and a
// crop must not.
inline constexpr double kGuardPx = 1 << 17;

struct FixedPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
};

inline bool inside_guard(Point px) {
  return std::abs(px.x) <= kGuardPx && std::abs(px.y) <= kGuardPx;
}

// For a point inside the guard box.
inline FixedPoint to_fixed(Point px) {
  // Truncating rounds down only what is positive.
  constexpr std::int32_t kLift = 1 << 30;
  return {static_cast<std::int32_t>(px.x * kSubpixels + (kLift + 0.5)) - kLift,
          static_cast<std::int32_t>(px.y * kSubpixels + (kLift + 0.5)) - kLift};
}

// An edge is always walked from its top, so the two sides of a shared edge cancel exactly.
struct Edge {
  FixedPoint top;
  FixedPoint bottom;
  std::int64_t slope = 0;    // x for each y, with 32 fractional bits
  std::int32_t winding = 1;  // -1 if it was drawn upwards

  Edge() = default;
  Edge(FixedPoint from, FixedPoint to);

  std::int32_t x_at(std::int32_t y) const {
    return top.x + static_cast<std::int32_t>(((y - top.y) * slope + (1LL << 31)) >> 32);
  }
};

inline Edge::Edge(FixedPoint from, FixedPoint to)
    : top(from.y <= to.y ? from : to),
      bottom(from.y <= to.y ? to : from),
      slope(static_cast<std::int64_t>((bottom.x - top.x) * 0x1p32 / std::max(bottom.y - top.y, 1))),
      winding(from.y <= to.y ? 1 : -1) {}

// The most edges that the guard box cuts one line into.
inline constexpr int kMaxEdgesPerLine = 5;

// Writes the edges for a line anywhere, and returns their end.
Edge* edges_of_line(Point from, Point to, Edge* out);

// The rows of a run of consecutive edges, which lets a band pass over most of a path.
struct EdgeBlock {
  static constexpr std::uint32_t kEdges = 8;

  std::int32_t top = 0;
  std::int32_t bottom = 0;
};

struct Shape {
  PixelBox box;    // all that it touches of the window
  PixelBox solid;  // covered for certain; all of `box` if it needs no edges
  FillRule rule = FillRule::kNonZero;
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
  std::uint32_t first_block = 0;

  bool is_box() const { return solid == box; }
};

// The pixels that `bounds` touches, inside the guard box.
PixelBox pixels_touched(const Bounds& bounds);

class ShapeStore {
 public:
  // Keeps only what bears on `window`.
  Shape add(const Polygons& polygons, FillRule rule, const PixelBox& window);
  void clear();

  std::size_t edge_count() const { return edges_.size(); }
  std::span<const Edge> edges_of(const Shape& shape) const {
    return {edges_.data() + shape.first_edge, shape.edge_count};
  }
  const EdgeBlock* blocks_of(const Shape& shape) const {
    return blocks_.data() + shape.first_block;
  }

 private:
  void add_edges(std::span<const Point> polygon, bool near, const PixelBox& window);

  std::vector<Edge> edges_;
  std::vector<EdgeBlock> blocks_;
};

}  // namespace tendril::raster
