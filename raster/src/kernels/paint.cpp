// Shades spans and composites them. Each shader is compiled into the loop, with the common
// operations, so that a pixel goes from its source to the target without leaving registers.

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/paint.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "raster/src/kernels/blending-inl.h"
#include "raster/src/kernels/gradient_shader-inl.h"
#include "raster/src/kernels/texture_shaders-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {
namespace {

class SolidShader {
 public:
  HWY_INLINE explicit SolidShader(const SolidShading& shading)
      : color_(unpack(Set(kU32, shading.color))) {}

  HWY_INLINE void start(int /*x*/, int /*y*/) {}
  HWY_INLINE Colors next() const { return color_; }

 private:
  Colors color_{};
};

class PlaneShader {
 public:
  HWY_INLINE explicit PlaneShader(const PlaneShading& shading) : colors_(shading.colors) {}

  HWY_INLINE void start(int x, int y) { next_ = colors_.at(x, y); }
  HWY_INLINE Colors next() {
    next_ += kLanes;
    return unpack(LoadU(kU32, next_ - kLanes));
  }

 private:
  Plane<Pixel> colors_;
  const Pixel* next_ = nullptr;
};

template <typename Shader, typename Blender, typename... Sources>
HWY_NOINLINE void paint_spans(std::span<const Span> spans, const Brush& brush,
                              const Plane<Pixel> target, const Sources&... sources) {
  Shader shader(sources...);
  const Blender blender(brush);
  for (const Span& span : spans) {
    shader.start(span.left, span.y);
    Pixel* pixels = target.at(span.left, span.y);
    int left = span.right - span.left;
    Factor last_coverage = Set(kU16, 65535);
    if (const std::uint8_t* coverage = span.coverage) {
      for (; left > kLanes; left -= kLanes, pixels += kLanes, coverage += kLanes) {
        blender.blend(shader.next(), load_coverage(coverage), pixels);
      }
      last_coverage = load_coverage(coverage);
    } else {
      for (; left > kLanes; left -= kLanes, pixels += kLanes) blender.blend(shader.next(), pixels);
    }
    // Lanes past the span's end get no coverage, which leaves their pixels as they are.
    blender.blend(shader.next(), And(last_coverage, BitCast(kU16, first_lanes(left))), pixels);
  }
}

template <typename Shader, typename... Sources>
void paint_with(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target,
                const Sources&... sources) {
  if (brush.composite != Composite::kSourceOver) {
    paint_spans<Shader, AnyBlender>(spans, brush, target, sources...);
  } else if (is_opaque(*brush.shading)) {
    paint_spans<Shader, OverBlender<true>>(spans, brush, target, sources...);
  } else {
    paint_spans<Shader, OverBlender<false>>(spans, brush, target, sources...);
  }
}

void paint(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target) {
  if (const auto* solid = std::get_if<SolidShading>(brush.shading)) {
    paint_with<SolidShader>(spans, brush, target, *solid);
  } else if (const auto* gradient = std::get_if<GradientShading>(brush.shading)) {
    paint_with<GradientShader>(spans, brush, target, *gradient, brush.segments);
  } else if (const auto* texture = std::get_if<TextureShading>(brush.shading)) {
    if (texture->only_shifted) {
      paint_with<ShiftedTextureShader>(spans, brush, target, *texture);
    } else {
      paint_with<TextureShader>(spans, brush, target, *texture);
    }
  } else if (const auto* plane = std::get_if<PlaneShading>(brush.shading)) {
    paint_with<PlaneShader>(spans, brush, target, *plane);
  } else {
    paint_with<MeshShader>(spans, brush, target, std::get<MeshShading>(*brush.shading));
  }
}

}  // namespace
}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tendril::raster {
const Versions<PaintKernel> kPaintVersions = TENDRIL_FOR_EACH_TARGET(paint);
}
#endif
