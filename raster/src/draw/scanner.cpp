#include "raster/src/draw/scanner.h"

#include "raster/src/draw/edge_walker.h"

namespace tendril::raster {

void Scanner::reserve(int width) {
  // A sweep takes whole strips, so it needs all of a band's rows even for a short box.
  areas_.reserve(width);
  coverage_.reserve(width);
}

std::span<Span> Scanner::scan(const Shape& shape, const ShapeStore& store, const PixelBox& box,
                              bool few_spans) {
  if (overlap(shape.solid, box) == box) return scan_box(box);
  constexpr int kWidestToJoinPx = 160;
  return sweep(shape, store, box, few_spans && box.width() <= kWidestToJoinPx, coverage_.data());
}

std::span<Span> Scanner::scan_into(const Shape& shape, const ShapeStore& store, const PixelBox& box,
                                   std::uint8_t* mask) {
  return sweep(shape, store, box, /*one_span_per_row=*/true, mask);
}

std::span<Span> Scanner::scan_box(const PixelBox& box) {
  return {spans_.data(), spans_of_box(box, spans_.data())};
}

std::span<Span> Scanner::sweep(const Shape& shape, const ShapeStore& store, const PixelBox& box,
                               bool one_span_per_row, std::uint8_t* coverage) {
  Cells cells = make_cells(areas_.data(), box);
  walk_shape(shape, store, cells);
  return {spans_.data(),
          kernels_.sweep(cells, shape.rule, one_span_per_row, coverage, spans_.data())};
}

}  // namespace tendril::raster
