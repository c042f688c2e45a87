#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/geometry.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace tendril {

// A picture as files hold it: straight alpha, rows from the top, no padding.
class Image {
 public:
  Image() = default;
  // Throws InputError unless each side is from 1 to 16,384 and there are at most 128 megapixels.
  explicit Image(PixelSize size, Color fill = {0, 0, 0, 0});

  PixelSize size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }

  Color& at(int x, int y) { return pixels_[static_cast<std::size_t>(y) * size_.width + x]; }
  Color at(int x, int y) const { return pixels_[static_cast<std::size_t>(y) * size_.width + x]; }
  std::span<Color> pixels() { return pixels_; }
  std::span<const Color> pixels() const { return pixels_; }

  bool operator==(const Image&) const = default;

 private:
  PixelSize size_;
  std::vector<Color> pixels_;
};

namespace raster {
class TextureData;
}

// An image made ready for drawing. Immutable: copies share it, and so may threads.
class Texture {
 public:
  // Throws InputError for an empty image.
  explicit Texture(const Image& image);

  PixelSize size() const;
  int width() const { return size().width; }
  int height() const { return size().height; }
  // An image that draws exactly as this texture does.
  Image image() const;

 private:
  friend class raster::TextureData;
  std::shared_ptr<const raster::TextureData> data_;
};

}  // namespace tendril
