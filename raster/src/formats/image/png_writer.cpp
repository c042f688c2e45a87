// One fixed filter is used for every row: trying all five takes longer than compressing.

#include <libdeflate.h>
#include <zlib.h>

#include <cstring>
#include <memory>
#include <new>

#include "raster/src/formats/image/opacity.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/prefault.h"

namespace tendril::raster {
namespace {

// libdeflate is several times as fast as zlib, but takes all of its input at once.
constexpr std::size_t kMostBytesAtOnce = std::size_t{34} << 20;

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

void write_chunk(std::string_view type, std::string_view data, const ByteSink& sink) {
  sink(big_endian(data.size()).append(type));
  sink(data);
  const std::uint32_t of_type = libdeflate_crc32(0, type.data(), type.size());
  sink(big_endian(libdeflate_crc32(of_type, data.data(), data.size())));
}

// An image's rows as a PNG holds them: each sample less the one on its left.
class FilteredRows {
 public:
  explicit FilteredRows(const Image& image)
      : image_(image), channels_(all_opaque(image.pixels()) ? 3 : 4), rgb_(row_bytes(), '\0') {}

  bool has_alpha() const { return channels_ == 4; }
  std::size_t row_bytes() const { return 1 + channels_ * image_.width(); }

  void write(int y, char* __restrict out) {
    constexpr char kSubFilter = 1;
    const std::size_t width = image_.width();
    const Color* pixels = &image_.pixels()[y * width];
    const char* samples = reinterpret_cast<const char*>(pixels);
    if (!has_alpha()) {
      // Each pixel's alpha is overwritten by the next one's red.
      char* rgb = rgb_.data();
      for (std::size_t x = 0; x < width; ++x) std::memcpy(rgb + 3 * x, pixels + x, sizeof(Color));
      samples = rgb;
    }
    *out++ = kSubFilter;
    const std::size_t step = channels_;
    std::memcpy(out, samples, step);
    for (std::size_t i = step; i < step * width; ++i)
      out[i] = static_cast<char>(samples[i] - samples[i - step]);
  }

 private:
  const Image& image_;
  std::size_t channels_;
  std::string rgb_;
};

void compress_at_once(FilteredRows& rows, int height, int level, const ByteSink& sink) {
  const std::size_t bytes = rows.row_bytes() * height;
  const auto filtered = std::make_unique_for_overwrite<char[]>(bytes);
  prefault(filtered.get(), bytes);
  for (int y = 0; y < height; ++y) rows.write(y, &filtered[y * rows.row_bytes()]);

  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), bytes);
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t packed_bytes =
      libdeflate_zlib_compress(compressor.get(), filtered.get(), bytes, packed.get(), room);
  write_chunk("IDAT", {packed.get(), packed_bytes}, sink);
}

void compress_by_rows(FilteredRows& rows, int height, int level, const ByteSink& sink) {
  z_stream stream{};
  if (deflateInit(&stream, level) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
  std::string row(rows.row_bytes(), '\0');
  std::string packed(std::size_t{1} << 20, '\0');
  const auto hand_over = [&] {
    if (stream.next_out != nullptr)
      write_chunk("IDAT", {packed.data(), packed.size() - stream.avail_out}, sink);
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
  };
  for (int y = 0; y < height; ++y) {
    rows.write(y, row.data());
    stream.next_in = reinterpret_cast<Bytef*>(row.data());
    stream.avail_in = static_cast<uInt>(row.size());
    do {
      if (stream.avail_out == 0) hand_over();
      deflate(&stream, y + 1 == height ? Z_FINISH : Z_NO_FLUSH);
    } while (stream.avail_out == 0);
  }
  hand_over();
}

}  // namespace

void write_png(const Image& image, const ByteSink& sink, PngEffort effort) {
  if (image.pixels().empty()) throw InputError("an empty image cannot be written");
  FilteredRows rows(image);
  sink("\x89PNG\r\n\x1A\n");
  const std::string layout{8, rows.has_alpha() ? '\6' : '\2', 0, 0, 0};
  write_chunk("IHDR", big_endian(image.width()) + big_endian(image.height()) + layout, sink);
  const bool is_small = rows.row_bytes() * image.height() <= kMostBytesAtOnce;
  (is_small ? compress_at_once : compress_by_rows)(rows, image.height(),
                                                   effort == PngEffort::kLeast ? 1 : 3, sink);
  write_chunk("IEND", "", sink);
}

std::string encode_png(const Image& image, PngEffort effort) {
  std::string file;
  write_png(image, [&](std::string_view bytes) { file += bytes; }, effort);
  return file;
}

}  // namespace tendril::raster
