// stb_image_write frames the file and libdeflate compresses it. One fixed filter is used for every
// row: trying all five, as stb does by default, takes longer than compressing.

#include <libdeflate.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include "raster/src/formats/image/opacity.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/prefault.h"

namespace tendril::raster {
namespace {

constexpr int kSubFilter = 1;

// stb has no way to pass it through.
thread_local int deflate_level = 0;

// stb frees the result, and takes null for a lack of memory.
unsigned char* compress(const unsigned char* data, int length, int* packed_length, int /*level*/) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), length);
  auto* packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed == nullptr) return nullptr;
  *packed_length =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, length, packed, room));
  return packed;
}

}  // namespace
}  // namespace tendril::raster

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(bytes) tendril::prefault(std::malloc(bytes), bytes)
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#define STBIW_ZLIB_COMPRESS tendril::raster::compress
#define STBIW_CRC32(data, length) libdeflate_crc32(0, data, length)
#include <stb/stb_image_write.h>

namespace tendril::raster {
namespace {

std::string encode_samples(const void* samples, PixelSize size, int channels) {
  // stb's setting is a global, so it is written once.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = kSubFilter;
  int length = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> file(
      stbi_write_png_to_mem(static_cast<const unsigned char*>(samples), 0, size.width, size.height,
                            channels, &length),
      std::free);
  if (!file) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(file.get()), static_cast<std::size_t>(length)};
}

}  // namespace

std::string encode_png(const Image& image, PngEffort effort) {
  deflate_level = effort == PngEffort::kLeast ? 1 : 3;
  const std::span<const Color> pixels = image.pixels();
  if (pixels.empty()) throw InputError("an empty image cannot be written");
  if (!all_opaque(pixels)) return encode_samples(pixels.data(), image.size(), 4);
  // Each pixel's alpha is overwritten by the next one's red.
  const auto rgb = std::make_unique_for_overwrite<unsigned char[]>(pixels.size() * 3 + 1);
  prefault(rgb.get(), pixels.size() * 3);
  for (std::size_t i = 0; i < pixels.size(); ++i) std::memcpy(&rgb[i * 3], &pixels[i], 4);
  return encode_samples(rgb.get(), image.size(), 3);
}

}  // namespace tendril::raster
