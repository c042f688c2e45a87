// PNG files put together by hand, in forms that Tendril only reads, or refuses.

#pragma once

#include <png.h>
#include <tendril/raster/geometry.h>
#include <zlib.h>

#include <string>

namespace tendril::test {

inline std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

inline std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

inline std::string deflated(const std::string& rows) {
  uLongf length = compressBound(rows.size());
  std::string packed(length, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &length,
           reinterpret_cast<const Bytef*>(rows.data()), rows.size());
  return packed.substr(0, length);
}

struct PngParts {
  PixelSize size;
  char depth = 8;
  char type = PNG_COLOR_TYPE_GRAY;
  std::string data;
  std::string chunks;
  char interlace = 0;
};

inline std::string png(const PngParts& parts) {
  const std::string header = big_endian(parts.size.width) + big_endian(parts.size.height) +
                             std::string{parts.depth, parts.type, 0, 0, parts.interlace};
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + parts.chunks + chunk("IDAT", parts.data) +
         chunk("IEND", "");
}

}  // namespace tendril::test
