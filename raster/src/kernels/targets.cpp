#include "raster/src/kernels/targets.h"

#include <hwy/targets.h>
#include <tendril/error.h>
#include <tendril/raster/render.h>

#include "support/src/text.h"

namespace tendril {
namespace raster {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bit;
};

// In the order of kKernelsByTarget.
constexpr std::array<Target, 5> kTargets{{{"avx512", HWY_AVX3},
                                          {"avx2", HWY_AVX2},
                                          {"sse4", HWY_SSE4},
                                          {"neon", HWY_NEON},
                                          {"scalar", HWY_EMU128}}};

// Highway's library would say too, but on x86 loading it spends 4 ms of every run on timing a
// clock.
std::int64_t supported_targets() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0);
#elif HWY_ARCH_ARM_A64
  // Every such CPU has NEON. Highway would also ask for AES, which no kernel uses and a Raspberry
  // Pi 4 lacks.
  return HWY_NEON;
#elif HWY_ARCH_WASM
  return 0;  // its one target stands in the place of the fallback
#else
  return hwy::SupportedTargets();
#endif
}

bool can_run(std::size_t index) {
  static const std::int64_t supported = supported_targets() | HWY_EMU128;
  return kKernelsByTarget[index] != nullptr && (supported & kTargets[index].bit) != 0;
}

}  // namespace

// The least weight that rounds no product too low happens to round none too high.
constexpr std::array<std::uint16_t, 256> kExactShares = [] {
  std::array<std::uint16_t, 256> weights{};
  for (int level = 1; level < 256; ++level) {
    int weight = 0;
    for (int other = 1; other < 256; ++other) {
      const int least = ((level * other + 127) / 255 * 32768 - 16384 + other - 1) / other;
      if (least > weight) weight = least;
    }
    weights[level] = static_cast<std::uint16_t>(weight);
  }
  return weights;
}();

Kernels kernels_for(std::string_view target) {
  std::string choices;
  for (std::size_t i = 0; i < kTargets.size(); ++i) {
    if (!can_run(i)) continue;
    if (target.empty() || lower_case(target) == kTargets[i].name) return *kKernelsByTarget[i];
    choices.append(choices.empty() ? "" : ", ").append(kTargets[i].name);
  }
  throw InputError("this CPU has no SIMD target \"" + std::string(target) + "\"; use one of " +
                   choices);
}

}  // namespace raster

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < raster::kTargets.size(); ++i) {
    if (raster::can_run(i)) names.emplace_back(raster::kTargets[i].name);
  }
  return names;
}

}  // namespace tendril
