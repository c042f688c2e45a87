#pragma once

#include <array>
#include <span>

#include "raster/src/draw/band_buffer.h"
#include "raster/src/draw/tangle_sampler.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/prepare/shape.h"

namespace tendril::raster {

// Writes one wholly covered span for each row of `box`, and returns their end.
inline Span* spans_of_box(const PixelBox& box, Span* out) {
  for (int y = box.top; y < box.bottom; ++y) *out++ = {box.left, box.right, y};
  return out;
}

// Turns the part of a shape in one band into spans. They last until the next call.
class Scanner {
 public:
  explicit Scanner(const Kernels& kernels) : kernels_(kernels) {}

  // `sampled_edges` is the most that a shape has, of those that are sampled.
  void reserve(int width, std::size_t sampled_edges, bool has_clips);

  // `box` is part of the shape's own. Shading that is slow to start is better served by few spans.
  // Only a shape that is not sampled may have `clip_edges`.
  std::span<Span> scan(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                       bool few_spans = false, const EdgeRun& clip_edges = {});
  // At most one span for each row, with its coverage in `mask`.
  std::span<Span> scan_into(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                            std::uint8_t* mask);
  std::span<Span> scan_box(const PixelBox& box);
  std::span<Span> scan_slabs(const Slabs& slabs, const PixelBox& box);

  // Zero, and to be left so.
  std::int32_t* spare_cells() { return cells_.data(); }

 private:
  std::span<Span> run_kernel(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                             bool one_span_per_row, std::uint8_t* coverage,
                             const EdgeRun& clip_edges = {});

  const Kernels& kernels_;
  BandBuffer<std::int32_t> cells_;
  BandBuffer<std::int32_t> clip_cells_;
  BandBuffer<std::uint8_t> coverage_;
  TangleSampler tangles_;
  std::array<Span, kMaxScannedSpans + 1> spans_;
};

}  // namespace tendril::raster
