// Draws dots and light in a band. The light that falls on the band is summed in 16 bits once,
// however many layers it then multiplies.

#pragma once

#include "raster/src/draw/scanner.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

class AtmospherePainter {
 public:
  explicit AtmospherePainter(const Kernels& kernels) : kernels_(*kernels.atmosphere) {}

  void reserve_for_light(int width);
  void start_band(const PixelBox& band) {
    band_ = band;
    for (Sum& sum : sums_) sum.lighting = kNone;
  }

  void draw_dots(const PreparedItem& dots, const PixelBox& box, const Plane<Pixel>& target) const;
  void illuminate(const PreparedItem& light, const PixelBox& box, const Plane<Pixel>& target,
                  Scanner& scanner);

 private:
  struct Sum {
    Index lighting = kNone;
    BandBuffer<std::uint32_t> red_blue;
    BandBuffer<std::uint32_t> green_alpha;
  };

  void sum_light(const PreparedItem& item, const LightPlanes& planes, Scanner& scanner);

  const AtmosphereKernels& kernels_;
  PixelBox band_;
  std::array<Sum, 2> sums_;  // the scene's outlasts each haze
  std::size_t latest_ = 0;
  BandBuffer<float> hidden_;
};

}  // namespace tendril::raster
