// All the kernels are one unit, as each would otherwise read Highway again for every target.

// clang-format off
#include "raster/src/kernels/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/src/kernels/kernels.cpp"
#include <hwy/foreach_target.h>
// clang-format on

#include "raster/src/kernels/atmosphere-inl.h"
#include "raster/src/kernels/blur-inl.h"
#include "raster/src/kernels/fill-inl.h"
#include "raster/src/kernels/fine_paint-inl.h"
#include "raster/src/kernels/interpolate-inl.h"
#include "raster/src/kernels/paint-inl.h"
#include "raster/src/kernels/scan-inl.h"
#include "raster/src/kernels/span_kernels-inl.h"

namespace tendril::raster::HWY_NAMESPACE {

constexpr Kernels kKernels{.scan = scan,
                           .measure = measure,
                           .fill_solid = fill_solid,
                           .fill_gradient = fill_gradient,
                           .fill_rectangle = fill_rectangle,
                           .paint_plainly = paint,
                           .paint_finely = paint_finely,
                           .clip = clip,
                           .slab_rows = slab_rows,
                           .interpolate = interpolate,
                           .interpolate_sheet = interpolate_sheet,
                           .sheet_rows = sheet_rows,
                           .halve = halve,
                           .enlarge = enlarge,
                           .blur = blur,
                           .deliver = deliver,
                           .atmosphere = &kAtmosphere};

}  // namespace tendril::raster::HWY_NAMESPACE

#if HWY_ONCE
namespace tendril::raster {

const std::array<const Kernels*, 5> kKernelsByTarget{
    HWY_CHOOSE_AVX3(kKernels), HWY_CHOOSE_AVX2(kKernels), HWY_CHOOSE_SSE4(kKernels),
    HWY_CHOOSE_NEON(kKernels), HWY_CHOOSE_FALLBACK(kKernels)};

}  // namespace tendril::raster
#endif
