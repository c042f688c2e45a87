// Lets sprites with anti-aliased edges meet without a crack. Two that each cover half of a pixel
// would leave a quarter of the background showing. So each pixel on a rim remembers what was under
// the sprite and which part it covered, and the next sprite is painted on what is under its own
// part.

#pragma once

#include "raster/src/draw/band_buffer.h"
#include "raster/src/draw/pixel_part.h"
#include "raster/src/pixel.h"

namespace tendril::raster {

// For one band of one layer.
class SpriteRims {
 public:
  void reserve(int width);
  void start(const PixelBox& band);

  // For where an item may be opaque, since what it hides may never have been drawn.
  void forget(const PixelBox& box);

  // These go around the painting of a sprite's spans.
  void before_painting(std::span<const Span> spans, ConvexShape& sprite,
                       const Plane<Pixel>& pixels);
  void after_painting(ConvexShape& sprite, const Plane<Pixel>& pixels);

 private:
  struct Rim {
    PixelPart covered;
    Pixel under = 0;
    Pixel shown = 0;  // if the pixel is no longer this, something else was drawn on it
  };

  // A pixel that the sprite in hand covers in part.
  struct Touch {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint8_t coverage = 0;
    bool meets_a_rim = false;
    Pixel ground = 0;  // what it is painted on
  };

  static Pixel meet(Rim& rim, const PixelPoints& points, std::uint8_t& coverage);

  BandBuffer<Rim> rims_buffer_;
  BandBuffer<std::uint8_t> known_buffer_;
  BandBuffer<Touch> touches_;

  Plane<Rim> rims_;
  Plane<std::uint8_t> known_;
  PixelBox known_box_;  // around all that are
  std::size_t touch_count_ = 0;
};

}  // namespace tendril::raster
