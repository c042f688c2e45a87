// Dots and lights in pixels.

#pragma once

#include <functional>
#include <vector>

#include "raster/src/kernels/atmosphere.h"
#include "raster/src/prepare/shape.h"

namespace tendril::raster {

// The rows that something may change.
struct RowRange {
  std::int16_t top = 0;
  std::int16_t bottom = 0;
};

struct PreparedShadow {
  Shape shape;
  Penumbra penumbra;
};

struct PreparedLight {
  Lamp lamp;
  PixelBox box;
  Range shadows;
};

// What one batch has of them.
struct AtmosphereStore {
  void clear();
  // These give what they added. The first also grows `touched`.
  Range add(const Dots& dots, const Item& item, const PixelBox& window, PixelBox& touched);
  Range add(const LightingRecord& lighting, const Transform& to_px, const PixelBox& window,
            const std::function<Shape(const Polygons&)>& shape_of);

  std::vector<Splat> splats;
  std::vector<RowRange> splat_rows;  // apart, as every band looks through them all
  std::vector<PreparedLight> lights;
  std::vector<PreparedShadow> shadows;
  Polygons outline;
};

}  // namespace tendril::raster
