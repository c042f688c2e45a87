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

// For short loops whose vectors must stay in registers. WebAssembly has no room for it.
#ifdef __wasm__
#define TENDRIL_UNROLL
#else
#define TENDRIL_UNROLL _Pragma("GCC unroll 11")
#endif

namespace tendril::raster {

// Best first; null for another architecture's.
extern const std::array<const Kernels*, 5> kKernelsByTarget;

}  // namespace tendril::raster
