#include <cstdint>
#include <string>
#include <vector>

#include "raster/src/formats/image/decoder.h"
#include "raster/src/formats/image/exif.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// A larger image must show that its pixels are all there before memory is taken for them.
constexpr std::int64_t kPixelsTakenOnTrust = std::int64_t{16} << 20;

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
