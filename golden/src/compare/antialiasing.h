#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <span>

namespace tendril::golden {

// `levels` has an entry for each pixel, which is 0 where the pictures agree or are not compared.
// This clears those where they differ only as two renderers' anti-aliasing and rounding do. The
// pictures have one size.
void forgive_antialiasing(const Image& a, const Image& b, std::span<std::uint8_t> levels);

}  // namespace tendril::golden
