#include <tendril/raster/image.h>

#include "raster/src/limits.h"

namespace tendril {

Image::Image(PixelSize size, Color fill) : size_(size) {
  raster::check_picture_size(size.width, size.height);
  pixels_.assign(static_cast<std::size_t>(size.width) * size.height, fill);
}

}  // namespace tendril
