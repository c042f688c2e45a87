#include <sys/mman.h>
#include <tendril/raster/image.h>

#include <cstdint>

#include "raster/src/limits.h"

namespace tendril {
namespace {

// Faulting a large picture in 4 kB at a time takes a good part of the time to decode it. This is
// only advice, which the kernel may ignore.
void ask_for_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
  if (bytes < lead + kHugePage) return;
  madvise(static_cast<char*>(memory) + lead, (bytes - lead) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace

Image::Image(PixelSize size, Color fill) : size_(size) {
  raster::check_picture_size(size.width, size.height);
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  pixels_.reserve(count);
  ask_for_huge_pages(pixels_.data(), count * sizeof(Color));
  // Whole rows are copied faster than pixels are stored.
  const std::vector<Color> row(size.width, fill);
  for (int y = 0; y < size.height; ++y) pixels_.insert(pixels_.end(), row.begin(), row.end());
}

}  // namespace tendril
