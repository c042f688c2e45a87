#include "raster/src/limits.h"

#include <fmt/core.h>

namespace tendril::raster {

void check_picture_size(double width_px, double height_px, const Place& place) {
  const auto refusal = [&](const char* rule) {
    return InputError(place, fmt::format("a picture of {} x {} px {}", width_px, height_px, rule));
  };
  const bool has_pixels = width_px >= 1 && height_px >= 1;  // false for NaN too
  if (!has_pixels) throw refusal("is empty; each side must be at least 1");
  if (width_px > kMaxSidePx || height_px > kMaxSidePx) {
    throw refusal("is past the limit of 16,384 px a side");
  }
  if (width_px * height_px > kMaxPixels) throw refusal("is past the limit of 128 megapixels");
}

void check_vertex_count(double count) {
  if (count <= kMaxVerticesInView) return;
  throw InputError(
      "the frame is past the limit of 10 million vertices and dashes in view; use fewer shapes or "
      "a longer dash pattern");
}

}  // namespace tendril::raster
