#pragma once

#include <tendril/raster/render.h>

#include <deque>

#include "raster/src/draw/band_painter.h"
#include "raster/src/prepare/frame.h"
#include "support/src/system/thread_pool.h"

namespace tendril::raster {

enum class Alpha { kPremultiplied, kStraight };

// Both stages of rendering, for a list in which no layer has effects.
class Pipeline {
 public:
  explicit Pipeline(const RenderOptions& options)
      : kernels_(kernels_for(options.simd)), pool_(options.threads) {
    for (int i = 0; i < pool_.size(); ++i) painters_.emplace_back(kernels_);
  }

  const Kernels& kernels() const { return kernels_; }

  const Frame& prepare(const ListData& list, std::span<const DrawnEffect> effects,
                       const PixelBox& window) {
    frame_.prepare(list, effects, window, pool_);
    return frame_;
  }

  // Calls take(band, pixels) on the threads. `box` is part of the window.
  template <typename Take>
  void draw_bands(const PixelBox& box, const Take& take) {
    for (BandPainter& painter : painters_) painter.reserve(frame_);
    for_each_band(box, [&](const PixelBox& band, int worker) {
      take(band, painters_[worker].draw(frame_, band));
    });
  }

  void draw(const PixelBox& box, void* top_row, std::ptrdiff_t stride_bytes, Alpha alpha) {
    draw_bands(box, [&](const PixelBox& band, const Plane<Pixel>& drawn) {
      for (int y = band.top; y < band.bottom; ++y) {
        kernels_.deliver(drawn.at(band.left, y), band.width(), alpha == Alpha::kStraight,
                         static_cast<char*>(top_row) + (y - box.top) * stride_bytes);
      }
    });
  }

  // Calls task(band, worker) on the threads.
  template <typename Task>
  void for_each_band(const PixelBox& box, const Task& task) {
    const int first_band = box.top / kBandRows;
    pool_.run((box.bottom - 1) / kBandRows - first_band + 1, [&](int index, int worker) {
      const int top = (first_band + index) * kBandRows;
      task(overlap(box, {box.left, top, box.right, top + kBandRows}), worker);
    });
  }

 private:
  Kernels kernels_;
  ThreadPool pool_;
  Frame frame_;
  std::deque<BandPainter> painters_;
};

}  // namespace tendril::raster
