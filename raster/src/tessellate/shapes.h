// Paths and meshes to arrays of whole numbers.

#pragma once

#include <optional>
#include <unordered_map>

#include "raster/src/geometry/outline.h"
#include "raster/src/tessellate/triangle_frame.h"

namespace tendril::raster {

// Each function fills in a draw's geometry, transform and bounds, and returns the transform from
// its positions to the item's coordinates. If nothing is in view it returns nothing.
class ShapeBuilder {
 public:
  ShapeBuilder(const ListData& list, std::vector<NumberArray>& arrays)
      : list_(list), arrays_(arrays) {}

  // The op becomes kTriangles where the triangles cannot overlap, and otherwise kFill.
  std::optional<Transform> fill(const PathView& path, const Transform& to_px, Draw& draw);
  std::optional<Transform> stroke(const StrokeItem& item, const Transform& to_px, Draw& draw);
  std::optional<Transform> mesh(const Mesh& mesh, const Transform& to_px, Draw& draw);

  // Equal arrays are stored once.
  Index add_array(int stride, std::vector<std::int32_t> numbers);

 private:
  Bounds view_of(const PathView& path, const Transform& to_px, double scale) const;
  std::optional<Transform> add_positions(std::span<const Point> points, double prescale,
                                         const Transform& to_px, Draw& draw);
  std::optional<Transform> add_polygons(const Polygons& polygons, double prescale,
                                        const Transform& to_px, Draw& draw);

  const ListData& list_;
  std::vector<NumberArray>& arrays_;
  std::unordered_map<std::uint64_t, Index> by_hash_;
  Outliner outliner_;
  std::size_t vertices_ = 0;
};

// Rounds. Throws NotForGpu for a number too large to keep.
std::int32_t to_whole(double number);

}  // namespace tendril::raster
