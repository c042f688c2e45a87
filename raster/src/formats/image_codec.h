#pragma once

#include <tendril/error.h>
#include <tendril/raster/image.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::raster {

enum class ImageColors {
  kAsShown,   // converted to sRGB, as a browser would
  kAsStored,  // for an image that is data
};

// A PNG or a JPEG, told by its first bytes. Throws InputError at `place`.
Image decode_image(std::string_view bytes, const Place& place,
                   ImageColors colors = ImageColors::kAsShown);

// Likewise as shown, with R, G, B and A in 16 bits each. Empty unless the file has that many.
std::vector<std::uint16_t> decode_deep_samples(std::string_view bytes, const Place& place);

// The size in the header, before any EXIF turn, so that memory can be counted before it is taken.
// Throws as `decode_image` does.
PixelSize stored_image_size(std::string_view bytes, const Place& place);

enum class PngEffort { kUsual, kLeast };

// The encoders may run on many threads at once.
std::string encode_png(const Image& image, PngEffort effort = PngEffort::kUsual);

// Likewise, piece by piece, so that a large file need not all be in memory.
using ByteSink = std::function<void(std::string_view)>;
void write_png(const Image& image, const ByteSink& sink, PngEffort effort = PngEffort::kUsual);

// Encodes the `area` of `image`, over black. `quality` runs from 1 to 100.
std::string encode_jpeg(const Image& image, const PixelRect& area, int quality);

enum class ImageFormat { kPng, kJpeg };

// By the name's extension.
std::optional<ImageFormat> format_by_name(const std::filesystem::path& file);
// Likewise. Throws InputError for one that cannot be written.
ImageFormat image_format_of(const std::filesystem::path& file);

// As `save_image` would write it.
std::string encode_image(const Image& image, ImageFormat format);

}  // namespace tendril::raster
