#pragma once

#include <tendril/raster/image.h>

namespace tendril::test {

// The sum of alpha, in px².
inline double covered_area(const Image& image) {
  double sum = 0;
  for (const Color color : image.pixels()) sum += color.a;
  return sum / 255;
}

}  // namespace tendril::test
