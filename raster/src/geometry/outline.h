#pragma once

#include "raster/src/geometry/dasher.h"
#include "raster/src/geometry/polygons.h"
#include "raster/src/geometry/spine.h"
#include "raster/src/geometry/stroker.h"

namespace tendril::raster {

// Turns paths into polygons in pixels. They are right only inside `view_px`: beyond it, curves are
// cut short and dashes left out. A result lasts until the next call. Throws InputError past the
// limit on vertices.
class Outliner {
 public:
  // A path that is clear of `wanted_px` may give nothing.
  const Polygons& fill(const PathView& path, const Transform& to_px, const Bounds& view_px,
                       const Bounds& wanted_px);
  const Polygons& fill(const PathView& path, const Transform& to_px, const Bounds& view_px) {
    return fill(path, to_px, view_px, {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}});
  }

  // The result is to be filled by the non-zero rule.
  const Polygons& stroke(const PathView& path, const StrokeView& style, const Transform& to_px,
                         const Bounds& view_px);

 private:
  Bounds map_points(std::span<const Point> points, const Transform& transform);

  PlainVector<Point> mapped_;
  PlainVector<int> chord_counts_;
  Polygons polygons_;
  Spine spine_;
  Dasher dasher_;
  Stroker stroker_;
};

}  // namespace tendril::raster
