#pragma once

#include <tendril/error.h>
#include <tendril/raster/image.h>

#include <string>
#include <string_view>

namespace tendril::raster {

// A PNG or a JPEG, told by its first bytes. Throws InputError at `place`.
Image decode_image(std::string_view bytes, const Place& place);

std::string encode_png(const Image& image);

// Encodes the `area` of `image`, over black. `quality` runs from 1 to 100.
std::string encode_jpeg(const Image& image, const PixelRect& area, int quality);

}  // namespace tendril::raster
