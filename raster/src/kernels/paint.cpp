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
  Colors color_;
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

class OverBlender {
 public:
  HWY_INLINE explicit OverBlender(const Brush& brush)
      : faded_(brush.alpha != 255), alpha_(Set(kU16, brush.alpha)) {}

  HWY_INLINE void blend(const Colors& source, Factor coverage, Pixel* target) const {
    const Factor strength = faded_ ? scaled(coverage, alpha_) : coverage;
    StoreU(source_over(scaled(source, strength), LoadU(kU32, target)), kU32, target);
  }

  HWY_INLINE void blend(const Colors& source, Pixel* target) const {
    if (faded_) {
      StoreU(source_over(scaled(source, alpha_), LoadU(kU32, target)), kU32, target);
    } else if (AllTrue(kU32,
                       Eq(hn::ShiftRight<16>(BitCast(kU32, source.green_alpha)), Set(kU32, 255)))) {
      StoreU(pack(source), kU32, target);
    } else {
      StoreU(source_over(source, LoadU(kU32, target)), kU32, target);
    }
  }

 private:
  bool faded_;
  Factor alpha_;
};

class AnyBlender {
 public:
  HWY_INLINE explicit AnyBlender(const Brush& brush)
      : operation_(brush.composite), alpha_(Set(kU16, brush.alpha)) {}

  HWY_INLINE void blend(const Colors& source, Factor coverage, Pixel* target) const {
    const U32 below = LoadU(kU32, target);
    StoreU(operation_ == Composite::kLighter
               ? added(pack(scaled(source, scaled(coverage, alpha_))), below)
               : composite(operation_, pack(source), alpha_, coverage, below),
           kU32, target);
  }

  HWY_INLINE void blend(const Colors& source, Pixel* target) const {
    blend(source, Set(kU16, 255), target);
  }

 private:
  Composite operation_;
  Factor alpha_;
};

template <typename Shader, typename Blender, typename... Sources>
HWY_NOINLINE void paint_spans(std::span<const Span> spans, const Brush& brush,
                              const Plane<Pixel> target, const Sources&... sources) {
  Shader shader(sources...);
  const Blender blender(brush);
  for (const Span& span : spans) {
    shader.start(span.left, span.y);
    Pixel* pixels = target.at(span.left, span.y);
    const std::uint8_t* coverage = span.coverage;
    // Lanes past the span's end get no coverage, which leaves their pixels as they are.
    for (int left = span.right - span.left; left > 0; left -= kLanes, pixels += kLanes) {
      const Colors source = shader.next();
      if (coverage != nullptr) {
        blender.blend(source, And(load_coverage(coverage), BitCast(kU16, first_lanes(left))),
                      pixels);
        coverage += kLanes;
      } else if (left >= kLanes) {
        blender.blend(source, pixels);
      } else {
        blender.blend(source, And(Set(kU16, 255), BitCast(kU16, first_lanes(left))), pixels);
      }
    }
  }
}

template <typename Shader, typename... Sources>
void paint_with(std::span<const Span> spans, const Brush& brush, const Plane<Pixel>& target,
                const Sources&... sources) {
  if (brush.composite == Composite::kSourceOver) {
    paint_spans<Shader, OverBlender>(spans, brush, target, sources...);
  } else {
    paint_spans<Shader, AnyBlender>(spans, brush, target, sources...);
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
