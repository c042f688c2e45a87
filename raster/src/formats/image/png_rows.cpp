// Nearly every screenshot and texture is a plain PNG. libpng inflates those a row at a time with
// zlib and unfilters them a byte at a time; libdeflate and whole pixels take a third as long.

#include "raster/src/formats/image/png_rows.h"

#include <libdeflate.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/src/prefault.h"

namespace tendril::raster {
namespace {

// The filtered rows are held whole, which a larger image should not pay for.
constexpr std::int64_t kMostPixels = std::int64_t{16} << 20;
constexpr std::size_t kSignatureBytes = 8;
constexpr std::size_t kChunkFrameBytes = 12;
constexpr int kPaeth = 4;
// Nearer to the bottom, a second row of pixels could land on filtered bytes that are still needed.
constexpr int kLastRowsTakenSingly = 16;

std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(0, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

// The IDAT chunks joined, if they are sound and nothing that matters follows them.
std::optional<std::string> compressed_rows(std::string_view file) {
  std::string joined;
  joined.reserve(file.size());
  prefault(joined.data(), file.size());
  bool ended = false;
  for (file.remove_prefix(kSignatureBytes); file.size() >= kChunkFrameBytes;) {
    const std::size_t length = big_endian(file);
    if (length > file.size() - kChunkFrameBytes) break;
    const std::string_view type = file.substr(4, 4);
    if (libdeflate_crc32(0, type.data(), 4 + length) != big_endian(file.substr(8 + length))) break;
    if (type == "IEND") return length == 0 ? std::optional(std::move(joined)) : std::nullopt;
    if (type == "IDAT") {
      if (ended) break;
      joined += file.substr(8, length);
    } else if (!joined.empty()) {
      if (type != "tEXt" && type != "zTXt" && type != "iTXt" && type != "tIME") break;
      ended = true;
    }
    file.remove_prefix(kChunkFrameBytes + length);
  }
  return std::nullopt;
}

// A register holds the channels of two pixels.
using Bytes = std::uint8_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
using Channels = std::int16_t __attribute__((vector_size(16)));

std::uint32_t word_at(const void* pixel) {
  std::uint32_t word = 0;
  std::memcpy(&word, pixel, sizeof word);
  return word;
}

Channels widened(std::uint32_t first, std::uint32_t second = 0) {
  return Channels(__builtin_shufflevector(Bytes(Words{first, second}), Bytes{}, 0, 16, 1, 17, 2, 18,
                                          3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

std::array<Color, 2> narrowed(Channels channels) {
  using Narrow = std::uint8_t __attribute__((vector_size(8)));
  return std::bit_cast<std::array<Color, 2>>(__builtin_convertvector(channels, Narrow));
}

Channels magnitude(Channels value) { return value > -value ? value : -value; }

// Whichever is nearest to left + above - corner.
Channels paeth(Channels left, Channels above, Channels corner) {
  const Channels from_left = magnitude(above - corner);
  const Channels from_above = magnitude(left - corner);
  const Channels from_corner = magnitude(left + (above - corner - corner));
  const Channels other = from_above > from_corner ? corner : above;
  return from_left > (from_above < from_corner ? from_above : from_corner) ? other : left;
}

struct Row {
  const std::uint8_t* filtered;  // with a byte to spare after it
  const Color* above;
  Color* pixels;
  int width;
  bool has_alpha;

  int step() const { return has_alpha ? 4 : 3; }
  Channels opaque() const { return has_alpha ? Channels{} : Channels{0, 0, 0, 255, 0, 0, 0, 255}; }
};

template <typename Predict>
void unfilter(Row row, const Predict& predict) {
  const Channels opaque = row.opaque();
  Channels left{};
  Channels corner{};
  for (int x = 0; x < row.width; ++x) {
    const Channels above = widened(word_at(row.above + x));
    left = (widened(word_at(row.filtered + x * row.step())) + predict(left, above, corner)) & 255;
    corner = above;
    row.pixels[x] = narrowed(left | opaque)[0];
  }
}

// Each pixel waits for the one on its left, so the next row goes along too, a pixel behind.
void unfilter_two_by_paeth(Row row, const std::uint8_t* next_filtered) {
  const Channels opaque = row.opaque();
  Channels left{};
  Channels corner{};
  const auto advance = [&](std::uint32_t filtered, std::uint32_t next, std::uint32_t top) {
    const Channels above = __builtin_shufflevector(widened(top), left, 0, 1, 2, 3, 8, 9, 10, 11);
    left = (widened(filtered, next) + paeth(left, above, corner)) & 255;
    corner = above;
    return narrowed(left | opaque);
  };
  const int step = row.step();
  Color* const below = row.pixels + row.width;
  row.pixels[0] = advance(word_at(row.filtered), 0, word_at(row.above))[0];
  for (int x = 1; x < row.width; ++x, next_filtered += step) {
    const auto both =
        advance(word_at(row.filtered + x * step), word_at(next_filtered), word_at(row.above + x));
    row.pixels[x] = both[0];
    below[x - 1] = both[1];
  }
  below[row.width - 1] = advance(0, word_at(next_filtered), 0)[1];
}

bool unfilter(int filter, const Row& row) {
  switch (filter) {
    case 0:
      unfilter(row, [](Channels, Channels, Channels) { return Channels{}; });
      return true;
    case 1:
      unfilter(row, [](Channels left, Channels, Channels) { return left; });
      return true;
    case 2:
      unfilter(row, [](Channels, Channels above, Channels) { return above; });
      return true;
    case 3:
      unfilter(row, [](Channels left, Channels above, Channels) { return (left + above) >> 1; });
      return true;
    case kPaeth:
      unfilter(row, [](Channels left, Channels above, Channels corner) {
        return paeth(left, above, corner);
      });
      return true;
    default:
      return false;
  }
}

}  // namespace

bool read_plain_png_rows(std::string_view file, PixelSize size, bool has_alpha, Color* pixels) {
  if (std::int64_t{size.width} * size.height > kMostPixels) return false;
  const std::optional<std::string> compressed = compressed_rows(file);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!compressed || !inflater) return false;

  const std::size_t row_bytes = 1 + std::size_t{has_alpha ? 4U : 3U} * size.width;
  const std::size_t all_bytes = row_bytes * size.height;
  // Without alpha they fit at the end of the picture, where its pixels never catch up with them.
  std::unique_ptr<std::uint8_t[]> own_room;
  std::uint8_t* rows = nullptr;
  if (!has_alpha && size.width > 1) {
    rows = reinterpret_cast<std::uint8_t*>(pixels + std::size_t{1} * size.width * size.height) -
           (all_bytes + 1);
  } else {
    own_room = std::make_unique_for_overwrite<std::uint8_t[]>(all_bytes + 1);
    rows = static_cast<std::uint8_t*>(prefault(own_room.get(), all_bytes));
  }
  rows[all_bytes] = 0;
  std::size_t used = 0;
  if (libdeflate_zlib_decompress_ex(inflater.get(), compressed->data(), compressed->size(), rows,
                                    all_bytes, &used, nullptr) != LIBDEFLATE_SUCCESS ||
      used != compressed->size()) {
    return false;
  }

  const std::vector<Color> nothing(size.width, Color{0, 0, 0, 0});
  for (int y = 0; y < size.height; ++y) {
    const std::uint8_t* filter = rows + y * row_bytes;
    Color* const out = pixels + std::size_t{1} * y * size.width;
    const Row row{filter + 1, y == 0 ? nothing.data() : out - size.width, out, size.width,
                  has_alpha};
    if (y + kLastRowsTakenSingly < size.height && *filter == kPaeth &&
        filter[row_bytes] == kPaeth) {
      unfilter_two_by_paeth(row, row.filtered + row_bytes);
      ++y;
    } else if (!unfilter(*filter, row)) {
      return false;
    }
  }
  return true;
}

}  // namespace tendril::raster
