#include <tendril/raster/image_file.h>

#include <utility>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril {
namespace {

constexpr int kFileJpegQuality = 92;
constexpr std::size_t kLeastStreamedPixels = 4 << 20;

}  // namespace

Image load_image(const std::filesystem::path& file) {
  return raster::decode_image(read_file(file, raster::kMaxDecodedImageBytes), {file.string()});
}

void save_image(const Image& image, const std::filesystem::path& file) {
  const raster::ImageFormat format = raster::image_format_of(file);
  if (format != raster::ImageFormat::kPng || image.pixels().size() < kLeastStreamedPixels)
    return write_file_atomically(file, raster::encode_image(image, format));
  FileBatch batch(FileBatch::Pace::kLong);
  batch.add(file, "");
  std::size_t written = 0;
  raster::write_png(image, [&](std::string_view bytes) {
    batch.write_at(std::exchange(written, written + bytes.size()), bytes);
  });
  batch.commit();
}

std::optional<raster::ImageFormat> raster::format_by_name(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".png") return ImageFormat::kPng;
  if (extension == ".jpg" || extension == ".jpeg") return ImageFormat::kJpeg;
  return std::nullopt;
}

raster::ImageFormat raster::image_format_of(const std::filesystem::path& file) {
  if (const std::optional<ImageFormat> format = format_by_name(file)) return *format;
  throw InputError({file.string()}, "cannot tell the image's format; end its name in .png or .jpg");
}

std::string raster::encode_image(const Image& image, ImageFormat format) {
  if (format == ImageFormat::kPng) return encode_png(image);
  return encode_jpeg(image, {0, 0, image.width(), image.height()}, kFileJpegQuality);
}

}  // namespace tendril
