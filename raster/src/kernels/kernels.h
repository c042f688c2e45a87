// The inner loops, compiled once for each SIMD target. All targets give the same bytes.

#pragma once

#include <tendril/raster/paint.h>

#include <span>
#include <string_view>

#include "raster/src/kernels/atmosphere.h"
#include "raster/src/kernels/edges.h"
#include "raster/src/kernels/shading.h"
#include "raster/src/kernels/spans.h"

namespace tendril::raster {

struct Brush {
  const Shading* shading = nullptr;
  const GradientSegment* segments = nullptr;  // those that a gradient's indices refer to
  Composite composite = Composite::kSourceOver;
  std::uint8_t alpha = 255;
  std::span<const Tap> taps;  // if there are any, they sample the shading's texture
  Dither dither;
};

// A colour that is laid over the picture.
struct Solid {
  Pixel color = 0;
  std::uint8_t alpha = 255;
};

// For each level, a weight in 32,768ths that scales any other just as `scale255` does.
extern const std::array<std::uint16_t, 256> kExactShares;

inline constexpr std::uint32_t kFewSegments = 4;

// Whether GradientFillKernel takes it.
inline bool is_simple_gradient(const Brush& brush) {
  if (brush.dither) return false;
  const auto* gradient = std::get_if<GradientShading>(brush.shading);
  return gradient == nullptr
             ? std::holds_alternative<TwoColorShading>(*brush.shading)
             : !gradient->radial && !gradient->conic && gradient->segment_count <= kFewSegments;
}

struct ScanSetting {
  bool one_span_per_row = false;
  std::int32_t* cells = nullptr;  // zeros, and left so
  Plane<std::uint8_t> coverage;   // over the box
  // If there are any, the coverage is multiplied by theirs.
  EdgeRun clip_edges;
  std::int32_t* clip_cells = nullptr;
};

// The most spans that a scan gives.
inline constexpr int kMaxScannedSpans = kBandRows * 64;

// Boxes are at most a band high. A kernel that writes spans gives each row's from left to right,
// may write one more than it keeps, and returns their end.
using ScanKernel = Span*(const EdgeRun& edges, const PixelBox& box, const ScanSetting& setting,
                         Span* spans);
// Writes each pixel's signed area, in columns of kBandRows, and a span for each row that has any.
using MeasureKernel = Span*(const EdgeRun& edges, const PixelBox& box, std::int32_t* cells,
                            std::int32_t* areas, Span* spans);
// These three lay their paint over the picture without spans. The first two may rewrite
// kRowsOfSlack rows below the box as they are.
using SolidFillKernel = void(const EdgeRun& edges, const PixelBox& box, std::int32_t* cells,
                             Solid solid, const Plane<Pixel>& target);
using GradientFillKernel = void(const EdgeRun& edges, const PixelBox& box, std::int32_t* cells,
                                const Brush& brush, const Plane<Pixel>& target);
// It is upright and not empty, and all of it is on the target.
using RectangleKernel = void(FixedPoint low, FixedPoint high, Solid solid,
                             const Plane<Pixel>& target);
using PaintKernel = void(std::span<const Span> spans, const Brush& brush,
                         const Plane<Pixel>& target);
// Cuts spans to a clip that has one span for each row of the band, and multiplies their coverage by
// its. Returns the end of those that are left.
using ClipKernel = Span*(std::span<Span> spans, const Span* clip_rows);
// Writes a wholly covered span for each row of the region's pixels in `box`.
using SlabRowsKernel = Span*(const Slabs& slabs, const PixelBox& box, Span* spans);
// The spans are in order of their rows, in one band.
using InterpolateKernel = void(std::span<const Span> spans, const TriangleRamps& ramps,
                               const MeshPlanes& planes);
// Interpolates over those pixels of `box` that take their colour from this triangle of a sheet.
using SheetKernel = void(const TriangleSides& triangle, const PixelBox& box,
                         const TriangleRamps& ramps, const MeshPlanes& planes);
// Writes a span for each row of those same pixels.
using SheetRowsKernel = Span*(const TriangleSides& triangle, const PixelBox& box, Span* spans);

// Writes a row of `count` pixels. `corner` is the top left of those that the first is made
// from. Halving weighs 4 x 4 of them by 1, 3, 3, 1 each way.
using HalveKernel = void(const Pixel* corner, std::ptrdiff_t stride, int count, Pixel* out);
// Writes two pixels between each of `count` and the next, in a row a quarter of the way from `near`
// to `far`.
using EnlargeKernel = void(const Pixel* near, const Pixel* far, int count, Pixel* out);
// The weights run from the middle outwards. Each is under 256, and both ways they come to 256. The
// gain, from 1 to 4, multiplies the result before it is rounded.
inline constexpr int kMostBlurRadius = 10;
using BlurKernel = void(const Plane<Pixel>& source, const PixelBox& box,
                        std::span<const std::uint16_t> weights, double gain,
                        const Plane<Pixel>& out);

// Copies to memory of any alignment, and writes nothing past `count`.
using DeliverKernel = void(const Pixel* pixels, int count, bool straight_alpha, void* to);

struct Kernels {
  ScanKernel* scan;
  MeasureKernel* measure;
  SolidFillKernel* fill_solid;
  GradientFillKernel* fill_gradient;
  RectangleKernel* fill_rectangle;
  PaintKernel* paint_plainly;
  PaintKernel* paint_finely;
  ClipKernel* clip;
  SlabRowsKernel* slab_rows;
  InterpolateKernel* interpolate;
  SheetKernel* interpolate_sheet;
  SheetRowsKernel* sheet_rows;
  HalveKernel* halve;
  EnlargeKernel* enlarge;
  BlurKernel* blur;
  DeliverKernel* deliver;
  const AtmosphereKernels* atmosphere;

  void paint(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target) const {
    (brush.taps.empty() && !brush.dither ? paint_plainly : paint_finely)(spans, brush, target);
  }
};

// For one of `simd_targets()`, or the best if `target` is empty. Throws InputError.
Kernels kernels_for(std::string_view target);

}  // namespace tendril::raster
