#include "raster/src/texture/texels.h"

#include <algorithm>

namespace tendril::raster {
namespace {

int halved(int length) { return (length + 1) / 2; }

// Texel `index` of a line of `length` texels, `step` apart, once it is halved. In units where an
// old texel is halved(length) long, a new one is `length` long.
Pixel mean_over(const Pixel* line, std::ptrdiff_t step, int length, int index) {
  const int old_extent = halved(length);
  const int from = index * length;
  const int to = from + length;
  unsigned sums[4] = {};
  for (int old = from / old_extent; old * old_extent < to; ++old) {
    const int overlap = std::min(to, (old + 1) * old_extent) - std::max(from, old * old_extent);
    for (int c = 0; c < 4; ++c) sums[c] += channel(line[old * step], c) * overlap;
  }
  Pixel mean = 0;
  for (int c = 0; c < 4; ++c) mean |= ((sums[c] + length / 2) / length) << (8 * c);
  return mean;
}

}  // namespace

void Texels::finish() {
  for (int y = 0; y < size_.height; ++y) {
    Pixel* line = &pixels_[offset_of(y)];
    for (int x = size_.width; x < stride(); ++x) line[x] = line[x - size_.width];
  }
  for (int y = size_.height; y < size_.height + kExtraRows; ++y) {
    std::copy_n(row(y - size_.height), stride(), &pixels_[offset_of(y)]);
  }
  opaque_ = std::ranges::all_of(pixels_, [](Pixel pixel) { return alpha_of(pixel) == 255; });
}

Texels Texels::narrowed() const {
  const int width = halved(size_.width);
  return {{width, size_.height}, [&](int y, Pixel* out) {
            for (int x = 0; x < width; ++x) out[x] = mean_over(row(y), 1, size_.width, x);
          }};
}

Texels Texels::shortened() const {
  return {{size_.width, halved(size_.height)}, [&](int y, Pixel* out) {
            for (int x = 0; x < size_.width; ++x) {
              out[x] = mean_over(row(0) + x, stride(), size_.height, y);
            }
          }};
}

}  // namespace tendril::raster
