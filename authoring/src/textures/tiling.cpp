#include <algorithm>
#include <cmath>

#include "authoring/src/textures/textures.h"
#include "sim/src/assets/textures/noise.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

constexpr int kNearbyLines = 4;

// An image as lines of pixels that follow each other along an axis.
struct Lines {
  Lines(const Image& image, Axis axis)
      : count(axis == Axis::kX ? image.width() : image.height()),
        length(axis == Axis::kX ? image.height() : image.width()),
        line_step(axis == Axis::kX ? 1 : image.width()),
        pixel_step(axis == Axis::kX ? image.width() : 1) {}

  std::size_t index(int line, int pixel) const { return line * line_step + pixel * pixel_step; }

  int count;
  int length;
  std::size_t line_step;
  std::size_t pixel_step;
};

// The colour of a transparent pixel does not count.
double difference(Color a, Color b) {
  const auto apart = [&](int from, int to) { return std::abs(from * a.a - to * b.a) / 255.0; };
  return std::max({apart(a.r, b.r), apart(a.g, b.g), apart(a.b, b.b), apart(255, 255)});
}

Color blended(Color own, Color other, double share) {
  const double alpha = own.a + (other.a - own.a) * share;
  if (alpha == 0) return own;
  Color color = mix(own, other, other.a * share / alpha);
  color.a = to_level(alpha);
  return color;
}

}  // namespace

Image rolled(const Image& image, int right_px, int down_px) {
  const auto [width, height] = image.size();
  Image result(image.size());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      result.at((x + right_px % width + width) % width, (y + down_px % height + height) % height) =
          image.at(x, y);
    }
  }
  return result;
}

EdgeMismatch measure_seam(const Image& image, Axis axis) {
  const Lines lines(image, axis);
  const auto between = [&](int first, int second) {
    double sum = 0;
    for (int i = 0; i < lines.length; ++i) {
      sum +=
          difference(image.pixels()[lines.index(first, i)], image.pixels()[lines.index(second, i)]);
    }
    return sum / lines.length;
  };
  const int last = lines.count - 1;
  const int pairs = std::min(kNearbyLines, last);
  EdgeMismatch seam{between(last, 0)};
  for (int i = 0; i < pairs; ++i) {
    seam.nearby += (between(i, i + 1) + between(last - i, last - i - 1)) / (2 * pairs);
  }
  return seam;
}

Image mended(const Image& image, Axis axis, int band_px) {
  const Lines lines(image, axis);
  const int band = std::min(band_px, lines.count / 2);
  Image result = image;
  for (int line = 0; line < band; ++line) {
    const double share = smoothstep(band, 0, line) / 2;
    for (int i = 0; i < lines.length; ++i) {
      const std::size_t near = lines.index(line, i);
      const std::size_t far = lines.index(lines.count - 1 - line, i);
      result.pixels()[near] = blended(image.pixels()[near], image.pixels()[far], share);
      result.pixels()[far] = blended(image.pixels()[far], image.pixels()[near], share);
    }
  }
  return result;
}

}  // namespace tendril::sim
