// A Y4M header can state the range of its levels and where its chroma lies, but ffmpeg reads no
// matrix from it, and so writes none. A player then goes by the size, and so does this.

#include <fmt/core.h>

#include <numeric>

#include "authoring/src/export/animation/encoders.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

struct Matrix {
  const char* name;
  double red;  // shares of luma
  double blue;
};

Matrix matrix_for(PixelSize size) {
  return size.height >= 720 ? Matrix{"BT709", 0.2126, 0.0722} : Matrix{"BT601", 0.299, 0.114};
}

// An odd side repeats its last pixels.
PixelSize even(PixelSize size) {
  return {size.width + size.width % 2, size.height + size.height % 2};
}

// Luma, then blue and red chroma for each square of four pixels; over black.
std::string planes_of(const Image& frame) {
  const PixelSize size = even(frame.size());
  const Matrix matrix = matrix_for(size);
  const std::size_t pixels = std::size_t{1} * size.width * size.height;
  std::string planes(pixels * 3 / 2, '\0');
  const auto set = [&](std::size_t index, double level) {
    planes[index] = static_cast<char>(to_level(level));
  };
  std::size_t square = 0;
  for (int top = 0; top < size.height; top += 2) {
    for (int left = 0; left < size.width; left += 2, ++square) {
      double blueness = 0;
      double redness = 0;
      for (const int y : {top, top + 1}) {
        for (const int x : {left, left + 1}) {
          const Color c = frame.at(std::min(x, frame.width() - 1), std::min(y, frame.height() - 1));
          const double scale = c.a * (1.0 / (255 * 255));
          const double luma = c.g + matrix.red * (c.r - c.g) + matrix.blue * (c.b - c.g);
          set(static_cast<std::size_t>(y) * size.width + x, 16 + 219 * luma * scale);
          blueness += (c.b - luma) * scale;
          redness += (c.r - luma) * scale;
        }
      }
      set(pixels + square, 128 + 112 * blueness / 4 / (1 - matrix.blue));
      set(pixels * 5 / 4 + square, 128 + 112 * redness / 4 / (1 - matrix.red));
    }
  }
  return planes;
}

}  // namespace

void encode_y4m(Film film, const WriteBytes& write) {
  film.shot.view.backdrop = Color{};
  stream_frames(film, [&](std::int64_t index, const Image& frame) {
    if (index == 0) {
      const PixelSize size = even(frame.size());
      const std::int64_t common = std::gcd(kTicksPerSecond, film.ticks.every);
      write(fmt::format(
          "YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED XMATRIX={}\n", size.width,
          size.height, kTicksPerSecond / common, film.ticks.every / common, matrix_for(size).name));
    }
    write("FRAME\n");
    write(planes_of(frame));
  });
}

}  // namespace tendril::sim
