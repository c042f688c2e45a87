// The inner loops, compiled once for each SIMD target. All targets give the same bytes.

#pragma once

#include <tendril/raster/paint.h>

#include <span>
#include <string_view>

#include "raster/src/kernels/shading.h"
#include "raster/src/kernels/spans.h"

namespace tendril::raster {

struct Brush {
  const Shading* shading = nullptr;
  const GradientSegment* segments = nullptr;  // those that a gradient's indices refer to
  Composite composite = Composite::kSourceOver;
  std::uint8_t alpha = 255;
};

// Whether a transparent source changes the picture under this operation.
constexpr bool acts_outside_shape(Composite operation) {
  using enum Composite;
  return operation == kSourceIn || operation == kSourceOut || operation == kDestinationIn ||
         operation == kDestinationAtop || operation == kCopy;
}

// The most spans that a sweep gives.
inline constexpr int kMaxSweptSpans = kBandRows * 64;

// Sums the cells into `coverage`, which is laid out as they are, and clears them. Writes spans,
// each row's from left to right, and returns their end.
using SweepKernel = Span*(const Cells& cells, FillRule rule, bool one_span_per_row,
                          std::uint8_t* coverage, Span* spans);
using PaintKernel = void(std::span<const Span> spans, const Brush& brush,
                         const Plane<Pixel>& target);
// Cuts spans to a clip that has one span for each row of the band, and multiplies their coverage by
// its. Returns the end of those that are left.
using ClipKernel = Span*(std::span<Span> spans, const Span* clip_rows);
using InterpolateKernel = void(std::span<const Span> spans, const TriangleRamps& ramps,
                               const MeshPlanes& planes);
using StraightenKernel = void(Pixel* pixels, int count);

struct Kernels {
  SweepKernel* sweep;
  PaintKernel* paint;
  ClipKernel* clip;
  InterpolateKernel* interpolate;
  StraightenKernel* straighten;
};

// For one of `simd_targets()`, or the best if `target` is empty. Throws InputError.
Kernels kernels_for(std::string_view target);

}  // namespace tendril::raster
