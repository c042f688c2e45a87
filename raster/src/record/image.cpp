#include <tendril/raster/image.h>

#include "raster/src/limits.h"
#include "support/src/prefault.h"

namespace tendril {

Image::Image(PixelSize size, Color fill) : size_(size) {
  raster::check_picture_size(size.width, size.height);
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  pixels_.reserve(count);
  prefault(pixels_.data(), count * sizeof(Color));
  // Whole rows are copied faster than pixels are stored.
  const std::vector<Color> row(size.width, fill);
  for (int y = 0; y < size.height; ++y) pixels_.insert(pixels_.end(), row.begin(), row.end());
}

}  // namespace tendril
