#pragma once

#include <span>

#include "raster/src/kernels/kernels.h"

namespace tendril::raster {

// Where and how one item lands in one band.
struct Destination {
  const Kernels& kernels;
  Plane<Pixel> pixels;
  const Span* clip_rows = nullptr;
  Composite composite = Composite::kSourceOver;
  std::uint8_t alpha = 255;

  bool is_plain() const { return clip_rows == nullptr && composite == Composite::kSourceOver; }

  // Spoils the spans and their coverage.
  void paint(std::span<Span> spans, Brush brush) const {
    if (clip_rows != nullptr) spans = {spans.data(), kernels.clip(spans, clip_rows)};
    brush.composite = composite;
    brush.alpha = alpha;
    kernels.paint(spans, brush, pixels);
  }
  void paint(std::span<Span> spans, const Shading& shading) const { paint(spans, Brush{&shading}); }
};

}  // namespace tendril::raster
