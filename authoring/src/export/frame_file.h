// One frame, whole or cropped, as pixels or as a file.

#pragma once

#include <tendril/raster/render.h>

#include <algorithm>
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

// The smallest rectangle that holds every pixel for which `counts(x, y)`; or else one pixel.
template <typename Counts>
PixelRect bounds_where(PixelSize size, const Counts& counts) {
  int left = size.width;
  int top = size.height;
  int right = -1;
  int bottom = -1;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (!counts(x, y)) continue;
      left = std::min(left, x);
      right = std::max(right, x);
      top = std::min(top, y);
      bottom = y;
    }
  }
  return bottom < 0 ? PixelRect{0, 0, 1, 1}
                    : PixelRect{left, top, right - left + 1, bottom - top + 1};
}

Image cut_from(const Image& image, const PixelRect& area);
bool is_opaque(const Image& image);

// R, G, B and A with straight alpha, for as long as `image` lives.
std::string_view raw_bytes(const Image& image);

// Throws InputError unless `save_frame` can write a file of that name.
void check_frame_file(const std::filesystem::path& file, const Crop& crop);

// A PNG, a JPEG, an SVG or a draw list, by the file's name.
void save_frame(const DisplayList& frame, const Crop& crop, Renderer& renderer,
                const std::filesystem::path& file);

}  // namespace tendril::sim
