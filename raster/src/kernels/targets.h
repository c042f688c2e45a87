// Which SIMD targets are built. Include this before any header of Highway's.

#pragma once

#include <array>

#include "raster/src/kernels/kernels.h"

// The fallback must have real vectors, emulated. Highway avoids that on GCC 12.2 because of a fault
// in the compiler's vectoriser, which the build turns off for the kernels.
#define HWY_BROKEN_EMU128 0
#define HWY_COMPILE_ALL_ATTAINABLE
#if defined(__wasm_simd128__)
#define HWY_DISABLED_TARGETS (~HWY_WASM)
#elif defined(_WIN32)
// There GCC does not align its stack for wider vectors.
#define HWY_DISABLED_TARGETS (~(HWY_SSE4 | HWY_EMU128))
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128))
#endif

// For short loops whose vectors must stay in registers.
#define TENDRIL_UNROLL _Pragma("GCC unroll 8")

// A kernel's versions, best first; null for another architecture's.
#define TENDRIL_FOR_EACH_TARGET(kernel)                                       \
  {HWY_CHOOSE_AVX3(kernel), HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_SSE4(kernel), \
   HWY_CHOOSE_NEON(kernel), HWY_CHOOSE_FALLBACK(kernel)}

namespace tendril::raster {

template <typename Kernel>
using Versions = std::array<Kernel*, 5>;

extern const Versions<ScanKernel> kScanVersions;
extern const Versions<MeasureKernel> kMeasureVersions;
extern const Versions<SolidFillKernel> kSolidFillVersions;
extern const Versions<GradientFillKernel> kGradientFillVersions;
extern const Versions<RectangleKernel> kRectangleVersions;
extern const Versions<PaintKernel> kPaintVersions;
extern const Versions<PaintKernel> kFinePaintVersions;
extern const Versions<ClipKernel> kClipVersions;
extern const Versions<SlabRowsKernel> kSlabRowsVersions;
extern const Versions<InterpolateKernel> kInterpolateVersions;
extern const Versions<SheetKernel> kSheetVersions;
extern const Versions<SheetRowsKernel> kSheetRowsVersions;
extern const Versions<HalveKernel> kHalveVersions;
extern const Versions<BlurKernel> kBlurVersions;
extern const Versions<DeliverKernel> kDeliverVersions;
extern const Versions<const AtmosphereKernels> kAtmosphereVersions;

}  // namespace tendril::raster
