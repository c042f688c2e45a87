// One frame, whole or cropped, as pixels or as a file.

#pragma once

#include <tendril/raster/render.h>

#include <filesystem>
#include <optional>
#include <string_view>

namespace tendril::sim {

using Crop = std::optional<PixelRect>;

// Throws InputError if `crop` is not inside a picture of that size.
PixelRect area_of(PixelSize picture, const Crop& crop);

Image render_part(const DisplayList& frame, const Crop& crop, Renderer& renderer);
// Into an image whose memory is used again if it has the right size.
void render_part(const DisplayList& frame, const Crop& crop, Renderer& renderer, Image& image);

// R, G, B and A with straight alpha, for as long as `image` lives.
std::string_view raw_bytes(const Image& image);

// Throws InputError unless `save_frame` can write a file of that name.
void check_frame_file(const std::filesystem::path& file, const Crop& crop);

// A PNG, a JPEG, an SVG or a draw list, by the file's name.
void save_frame(const DisplayList& frame, const Crop& crop, Renderer& renderer,
                const std::filesystem::path& file);

}  // namespace tendril::sim
