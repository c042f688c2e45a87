#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/render.h>

#include "raster/src/draw/effects.h"
#include "raster/src/draw/pipeline.h"

namespace tendril {
namespace {

using raster::Alpha;
using raster::PixelBox;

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
  explicit Pipeline(const RenderOptions& options) : stages_(options), effects_(stages_) {}

  void render(const DisplayList& list, const Surface& target, int left_px, int top_px,
              Alpha alpha) {
    const PixelBox window = window_of(target, left_px, top_px, list.size());
    const raster::ListData& data = raster::ListData::of(list);
    if (data.effects.empty()) {
      stages_.prepare(data, {}, window);
    } else {
      effects_.prepare(data, window);
    }
    stages_.draw(window, target.pixels, target.stride_bytes, alpha);
    effects_.release_list();
  }

 private:
  raster::Pipeline stages_;
  raster::EffectPainter effects_;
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
