#pragma once

#include <cstdint>
#include <string_view>

#include "support/src/hash.h"

namespace tendril {

// SplitMix64. The standard library's distributions differ between implementations; this does not.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::string_view stream = {})
      : state_(hash_bytes(stream, seed)) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
  }

  // In [0, 1).
  double unit() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  // Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(unit() * (high - low + 1.0)); }
  bool chance(double probability) { return unit() < probability; }

 private:
  std::uint64_t state_;
};

}  // namespace tendril
