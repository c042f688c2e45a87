#include "raster/src/formats/image/exif.h"

namespace tendril::raster {
namespace {

constexpr std::size_t kOrientationTag = 0x112;
constexpr std::size_t kEntryBytes = 12;

std::size_t orientation_in(std::string_view tiff) {
  const bool big_endian = tiff.starts_with("MM");
  if (!big_endian && !tiff.starts_with("II")) return 1;
  const auto number = [&](std::size_t at, std::size_t length) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < length && at + length <= tiff.size(); ++i) {
      value = value << 8 | static_cast<unsigned char>(tiff[at + (big_endian ? i : length - 1 - i)]);
    }
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    if (number(entry, 2) == kOrientationTag) return number(entry + 8, 2);
  }
  return 1;
}

}  // namespace

Image upright(Image image, std::string_view exif) {
  const std::size_t orientation = orientation_in(exif);
  if (orientation < 2 || orientation > 8) return image;
  const bool transpose = orientation >= 5;
  const bool flip_x = orientation % 4 >= 2;
  const bool flip_y = (orientation - 1) % 4 >= 2;
  Image turned(transpose ? PixelSize{image.height(), image.width()} : image.size());
  for (int y = 0; y < turned.height(); ++y) {
    for (int x = 0; x < turned.width(); ++x) {
      const int across = flip_x ? turned.width() - 1 - x : x;
      const int down = flip_y ? turned.height() - 1 - y : y;
      turned.at(x, y) = transpose ? image.at(down, across) : image.at(across, down);
    }
  }
  return turned;
}

}  // namespace tendril::raster
