#include "raster/src/draw/scanner.h"

namespace tendril::raster {

void Scanner::reserve(int width, std::size_t sampled_edges, bool has_clips) {
  if (has_clips) clip_cells_.reserve(width);
  if (sampled_edges > 0) tangles_.reserve(width, sampled_edges);
  cells_.reserve(width);
  coverage_.reserve(width);
}

std::span<Span> Scanner::scan(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                              bool few_spans, const EdgeRun& clip_edges) {
  constexpr int kWidestToJoinPx = 160;
  const bool one_span_per_row = few_spans && box.width() <= kWidestToJoinPx;
  if (overlap(shape.solid, box) != box)
    return run_kernel(shape, edges, box, one_span_per_row, coverage_.data(), clip_edges);
  if (clip_edges.empty()) return scan_box(box);
  return run_kernel(shape, clip_edges, box, one_span_per_row, coverage_.data());
}

std::span<Span> Scanner::scan_slabs(const Slabs& slabs, const PixelBox& box) {
  return {spans_.data(), kernels_.slab_rows(slabs, box, spans_.data())};
}

std::span<Span> Scanner::scan_into(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                                   std::uint8_t* mask) {
  return run_kernel(shape, edges, box, /*one_span_per_row=*/true, mask);
}

std::span<Span> Scanner::scan_box(const PixelBox& box) {
  return {spans_.data(), spans_of_box(box, spans_.data())};
}

std::span<Span> Scanner::run_kernel(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                                    bool one_span_per_row, std::uint8_t* coverage,
                                    const EdgeRun& clip_edges) {
  const ScanSetting setting{one_span_per_row,
                            cells_.data(),
                            {coverage, stride_for(box.width()), box.left, box.top},
                            clip_edges,
                            clip_cells_.data()};
  if (shape.sample_lines > 0)
    return {spans_.data(), tangles_.scan(shape, edges, box, setting.coverage, spans_.data())};
  return {spans_.data(), kernels_.scan(edges, box, setting, spans_.data())};
}

}  // namespace tendril::raster
