#pragma once

#include <tendril/error.h>
#include <tendril/raster/image.h>

#include <memory>
#include <string_view>

#include "raster/src/formats/image/color_space.h"

namespace tendril::raster {

// One pass over a file whose header has been read. Damage throws InputError.
class Decoder {
 public:
  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  virtual ~Decoder() = default;

  virtual PixelSize size() const = 0;
  virtual ColorSpace color_space() const = 0;
  // With a stride of 0 every row lands on the same memory, which checks the file cheaply.
  virtual void read_rows(Color* top_row, std::size_t stride_px) = 0;

  // Whether samples have 16 bits. They may then be read whole instead, four for each pixel.
  virtual bool is_deep() const { return false; }
  virtual void read_deep_rows(std::uint16_t* /*samples*/) {}
  // The TIFF structure that holds the EXIF data, if any, once the rows have been read.
  virtual std::string_view exif() const = 0;
};

std::unique_ptr<Decoder> open_png(std::string_view bytes, const Place& place);
std::unique_ptr<Decoder> open_jpeg(std::string_view bytes, const Place& place);

}  // namespace tendril::raster
