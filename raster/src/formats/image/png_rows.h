#pragma once

#include <tendril/raster/image.h>

#include <string_view>

namespace tendril::raster {

// Decodes a PNG whose header says that it is 8-bit RGB or RGBA, not interlaced, of that `size`.
// Returns false if anything in the file is unusual or damaged: libpng then reads it, or says why
// it cannot.
bool read_plain_png_rows(std::string_view file, PixelSize size, bool has_alpha, Color* pixels);

}  // namespace tendril::raster
