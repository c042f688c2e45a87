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
  const Polygons& fill(const PathView& path, const Transform& to_px, const Bounds& view_px);

  // The result is to be filled by the non-zero rule.
  const Polygons& stroke(const PathView& path, const StrokeView& style, const Transform& to_px,
                         const Bounds& view_px);

 private:
  Polygons polygons_;
  Spine spine_;
  Dasher dasher_;
  Stroker stroker_;
};

}  // namespace tendril::raster
