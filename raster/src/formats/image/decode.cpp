#include <cstdint>
#include <string>
#include <vector>

#include "raster/src/formats/image/decoder.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// A larger image must show that its pixels are all there before memory is taken for them.
constexpr std::int64_t kPixelsTakenOnTrust = std::int64_t{16} << 20;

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

// Turns and flips `image` as the orientation tag of `exif` says. As in browsers, EXIF data that
// makes no sense changes nothing.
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

std::string why_unreadable(std::string_view bytes) {
  if (bytes.empty()) return "the file is empty, not a PNG or a JPEG";
  if (bytes.starts_with("version https://git-lfs")) {
    return "this is a Git LFS pointer, not the image; run `git lfs pull`";
  }
  if (bytes.starts_with("\x89PNG")) {
    return "the PNG is damaged: it is cut short, or its line endings were converted";
  }
  return "this is not a PNG or a JPEG; convert it to one";
}

std::unique_ptr<Decoder> open_image(std::string_view bytes, const Place& place) {
  const bool png = bytes.starts_with("\x89PNG\r\n\x1a\n");
  if (!png && !bytes.starts_with("\xff\xd8\xff")) throw InputError(place, why_unreadable(bytes));
  std::unique_ptr<Decoder> decoder = png ? open_png(bytes, place) : open_jpeg(bytes, place);
  check_picture_size(decoder->size().width, decoder->size().height, place);
  return decoder;
}

}  // namespace

PixelSize stored_image_size(std::string_view bytes, const Place& place) {
  return open_image(bytes, place)->size();
}

Image decode_image(std::string_view bytes, const Place& place) {
  const std::unique_ptr<Decoder> decoder = open_image(bytes, place);
  const PixelSize size = decoder->size();
  if (std::int64_t{size.width} * size.height > kPixelsTakenOnTrust) {
    std::vector<Color> row(size.width);
    open_image(bytes, place)->read_rows(row.data(), 0);
  }
  Image image(size);
  decoder->read_rows(image.pixels().data(), size.width);
  return upright(std::move(image), decoder->exif());
}

}  // namespace tendril::raster
