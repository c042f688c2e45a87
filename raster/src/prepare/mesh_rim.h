// Finds out whether a mesh is a sheet: one piece, without holes, folds or overlaps.
//
// With every triangle turned the same way, the number that cover a point is the winding number of
// the edges that no neighbour cancels. If those make one loop that never touches itself, that
// number is 0 or 1.

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {

using Corners = std::array<std::uint32_t, 3>;

class RimFinder {
 public:
  struct RimEdge {
    std::uint32_t from = 0;  // a vertex; it ends where the next begins
    std::uint32_t triangle = 0;
  };

  // The sheet's rim in order. Empty if the mesh is not one, or if finding out would take long.
  std::span<const RimEdge> find(std::span<const Corners> triangles,
                                std::span<const Point> positions);
  // After a `find` that gave none: the edges that no neighbour cancels, in no order. Empty if it
  // gave up before it knew them.
  std::span<const RimEdge> open_edges();

 private:
  static constexpr std::uint32_t kEnd = ~0U;

  // An entry in the list of the edges that leave one vertex.
  struct Link {
    std::uint32_t to = 0;
    std::uint32_t triangle = 0;
    std::uint32_t next = kEnd;
  };

  bool cancel_shared_edges(std::span<const Corners> triangles);
  bool trace_loop();
  bool touches_itself();
  bool touch(std::size_t node, std::size_t other);
  Point rim_point(std::size_t index) const;

  std::span<const Point> positions_;
  std::vector<std::uint32_t> first_link_;
  std::vector<Link> links_;
  std::size_t open_edges_ = 0;  // none if it gave up
  std::vector<RimEdge> rim_;
  std::vector<Bounds> tree_;  // node n has children 2n and 2n + 1; the leaves are the rim's edges
  std::int64_t steps_left_ = 0;
};

}  // namespace tendril::raster
