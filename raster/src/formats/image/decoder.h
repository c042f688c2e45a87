#pragma once

#include <tendril/error.h>
#include <tendril/raster/image.h>

#include <memory>
#include <string_view>

namespace tendril::raster {

// One pass over a file whose header has been read. Damage throws InputError.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  virtual PixelSize size() const = 0;
  // With a stride of 0 every row lands on the same memory, which checks the file cheaply.
  virtual void read_rows(Color* top_row, std::size_t stride_px) = 0;
  // The TIFF structure that holds the EXIF data, if any, once the rows have been read.
  virtual std::string_view exif() const = 0;
};

std::unique_ptr<Decoder> open_png(std::string_view bytes, const Place& place);
std::unique_ptr<Decoder> open_jpeg(std::string_view bytes, const Place& place);

}  // namespace tendril::raster
