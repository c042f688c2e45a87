#pragma once

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace tendril {

// For new memory that is about to be filled. Faulting a picture in 4 kB at a time takes as long as
// decoding it. This is only advice, which the kernel may ignore. Returns `memory`.
inline void* prefault(void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack
  constexpr std::size_t kPageBytes = 4096;
  // While a piece is mapped, the other threads cannot allocate.
  constexpr std::size_t kPieceBytes = std::size_t{128} << 10;
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  if (memory == nullptr || bytes < 2 * kPieceBytes) return memory;
  char* const start = static_cast<char*>(memory);
  const auto first_multiple = [&](std::size_t unit) {
    return std::min(-reinterpret_cast<std::uintptr_t>(memory) % unit, bytes);
  };
  const auto map_in_pieces = [&](std::size_t from, std::size_t to) {
    for (; from < to; from += kPieceBytes) {
      ::madvise(start + from, std::min(kPieceBytes, to - from), kPopulateWrite);
    }
  };
  const std::size_t huge_from = first_multiple(kHugePageBytes);
  const std::size_t huge_bytes = (bytes - huge_from) / kHugePageBytes * kHugePageBytes;
  if (huge_bytes > 0) ::madvise(start + huge_from, huge_bytes, MADV_HUGEPAGE);
  map_in_pieces(first_multiple(kPageBytes), huge_from);
  map_in_pieces(huge_from + huge_bytes, bytes);
#endif
  return memory;
}

}  // namespace tendril
