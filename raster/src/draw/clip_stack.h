// The masks of the clips in force in one band. Each covers only its clip's own columns, so a small
// clip costs about as much as a small fill, and each already includes its ancestors'.

#pragma once

#include <array>
#include <vector>

#include "raster/src/draw/scanner.h"
#include "raster/src/prepare/frame.h"

namespace tendril::raster {

class ClipStack {
 public:
  explicit ClipStack(const Kernels& kernels) : kernels_(kernels) {}

  void reserve(const Frame& frame);
  void start_band(const PixelBox& band);

  // What the mask lets through, as the clip kernel takes it; null for kNone. Uses the scanner, and
  // lasts until the next call.
  const Span* rows_of(Index mask, const Frame& frame, Scanner& scanner);

 private:
  struct Entry {
    Index mask = kNone;
    std::size_t end_column = 0;  // of its part of `masks_`
    std::array<Span, kBandRows> rows;
  };

  void push(Index mask, const Frame& frame, Scanner& scanner);

  const Kernels& kernels_;
  PixelBox band_;
  BandBuffer<std::uint8_t> masks_;
  std::size_t kept_columns_ = 0;
  std::size_t spare_stride_ = 0;
  std::vector<Entry> entries_;
  std::vector<Index> missing_;
};

}  // namespace tendril::raster
