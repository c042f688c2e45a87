// libFuzzer's way in. The environment's TENDRIL_FUZZ names the target; `./dev fuzz` sets it.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

namespace {

const tendril::fuzz::Target& chosen_target() {
  const char* name = std::getenv("TENDRIL_FUZZ");
  for (const auto& target : tendril::fuzz::all_targets()) {
    if (name != nullptr && target.name == name) return target;
  }
  throw std::invalid_argument("TENDRIL_FUZZ must name a folder in tests/fuzz/seeds");
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tendril::fuzz::accepts(chosen_target(), {reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
  tendril::Random random(seed);
  if (random.chance(0.25)) return LLVMFuzzerMutate(data, size, max_size);
  const std::string varied = chosen_target().vary({data, data + size}, random);
  if (varied.size() > max_size) return size;
  std::copy(varied.begin(), varied.end(), data);
  return varied.size();
}

}  // extern "C"
