#pragma once

#include <tendril/raster/image.h>

#include <filesystem>

namespace tendril {

// Reads a PNG or a JPEG, turned as its EXIF data says. Throws InputError.
Image load_image(const std::filesystem::path& file);

// Writes a PNG or a JPEG, by the file's extension, whole or not at all. Throws InputError for
// another extension and EnvironmentError if it cannot write.
void save_image(const Image& image, const std::filesystem::path& file);

}  // namespace tendril
