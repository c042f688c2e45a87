// Dots and lights in pixels.

#pragma once

#include <functional>
#include <vector>

#include "raster/src/kernels/atmosphere.h"
#include "raster/src/prepare/shape.h"

namespace tendril::raster {

struct PreparedShadow {
  Shape shape;
  Penumbra penumbra;
};

struct PreparedLight {
  Lamp lamp;
  PixelBox box;
  Range shadows;

  // The part of a row of the box that it may reach.
  Span row(int y) const;
};

// What one batch has of them.
struct AtmosphereStore {
  void clear();
  // These give what they added. The first also grows `touched`.
  Range add(const Dots& dots, const Item& item, const PixelBox& window, PixelBox& touched);
  Range add(const LightingRecord& lighting, const Transform& to_px, const PixelBox& window,
            const std::function<Shape(const Polygons&)>& shape_of);

  std::vector<Splat> splats;
  // For each 64 splats, a word for each band of the window, with a bit for each splat in it.
  std::vector<std::uint64_t> splats_by_band;
  int first_band = 0;
  std::size_t band_count = 0;
  std::vector<PreparedLight> lights;
  std::vector<PreparedShadow> shadows;
  Polygons outline;
};

}  // namespace tendril::raster
