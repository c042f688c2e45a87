#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/render.h>

#include <deque>

#include "raster/src/draw/band_painter.h"
#include "raster/src/prepare/frame.h"
#include "support/src/system/thread_pool.h"

namespace tendril {
namespace {

using raster::kBandRows;
using raster::PixelBox;

enum class Alpha { kPremultiplied, kStraight };

PixelBox window_of(const Surface& target, int left_px, int top_px, PixelSize picture) {
  const auto [width, height] = target.size;
  if (width < 1 || height < 1 || left_px < 0 || top_px < 0 || left_px > picture.width - width ||
      top_px > picture.height - height) {
    throw InputError(fmt::format("{} x {} px at ({}, {}) is not inside the {} x {} px picture",
                                 width, height, left_px, top_px, picture.width, picture.height));
  }
  if (target.pixels == nullptr) throw InputError("the surface has no pixels");
  if (std::abs(target.stride_bytes) < std::ptrdiff_t{4} * width) {
    throw InputError(fmt::format("a stride of {} bytes is too short for rows of {} px",
                                 target.stride_bytes, width));
  }
  return {left_px, top_px, left_px + width, top_px + height};
}

}  // namespace

class Renderer::Pipeline {
 public:
  explicit Pipeline(const RenderOptions& options)
      : kernels_(raster::kernels_for(options.simd)), pool_(options.threads) {
    for (int i = 0; i < pool_.size(); ++i) painters_.emplace_back(kernels_);
  }

  void render(const DisplayList& list, const Surface& target, int left_px, int top_px,
              Alpha alpha) {
    const PixelBox window = window_of(target, left_px, top_px, list.size());
    frame_.prepare(raster::ListData::of(list), window, pool_);
    for (raster::BandPainter& painter : painters_) painter.reserve(frame_);

    const int first_band = window.top / kBandRows;
    pool_.run((window.bottom - 1) / kBandRows - first_band + 1, [&](int index, int worker) {
      const int top = (first_band + index) * kBandRows;
      const PixelBox band = overlap(window, {window.left, top, window.right, top + kBandRows});
      const raster::Plane<raster::Pixel> drawn = painters_[worker].draw(frame_, band);
      for (int y = band.top; y < band.bottom; ++y) {
        kernels_.deliver(
            drawn.at(band.left, y), band.width(), alpha == Alpha::kStraight,
            static_cast<char*>(target.pixels) + (y - window.top) * target.stride_bytes);
      }
    });
  }

 private:
  raster::Kernels kernels_;
  ThreadPool pool_;
  raster::Frame frame_;
  std::deque<raster::BandPainter> painters_;
};

Renderer::Renderer(const RenderOptions& options) : pipeline_(std::make_unique<Pipeline>(options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::render(const DisplayList& list, const Surface& target, int left_px, int top_px) {
  pipeline_->render(list, target, left_px, top_px, Alpha::kPremultiplied);
}

void Renderer::render(const DisplayList& list, Image& target, int left_px, int top_px) {
  const Surface surface{target.pixels().data(), target.size(), std::ptrdiff_t{4} * target.width()};
  pipeline_->render(list, surface, left_px, top_px, Alpha::kStraight);
}

Image Renderer::render(const DisplayList& list) {
  Image image(list.size());
  render(list, image);
  return image;
}

Image render(const DisplayList& list, const RenderOptions& options) {
  return Renderer(options).render(list);
}

}  // namespace tendril
