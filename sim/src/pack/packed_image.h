// Images in a pack. Each pixel is told by how it differs from a guess, so that a run of right
// guesses is short, and what is left suits a web server's gzip.

#pragma once

#include <tendril/raster/image.h>

#include <string>
#include <string_view>

namespace tendril::sim {

std::string packed_image(const Image& image);
// Throws InputError.
Image unpacked_image(std::string_view bytes, PixelSize size);

}  // namespace tendril::sim
