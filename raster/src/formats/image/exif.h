#pragma once

#include <tendril/raster/image.h>

#include <string_view>

namespace tendril::raster {

// Turns and flips `image` as the orientation tag of `exif` says. As in browsers, EXIF data that
// makes no sense changes nothing.
Image upright(Image image, std::string_view exif);

}  // namespace tendril::raster
