#include "sim/src/pack/packed_image.h"

#include <algorithm>
#include <array>

#include "sim/src/pack/bytes.h"

namespace tendril::sim {
namespace {

// A byte whose low four bits say which channels are off, and whose high four say how many more
// pixels are right, is followed by the error in each of those channels.
constexpr std::size_t kLongestRun = 16;

using TexelBytes = std::array<std::uint8_t, 4>;

// From the pixels to the left, above, and above that to the left, as lossless JPEG does.
TexelBytes guess_at(std::span<const Color> pixels, std::size_t index, std::size_t width) {
  const auto back = [&](std::size_t by) {
    return index >= by ? std::bit_cast<TexelBytes>(pixels[index - by]) : TexelBytes{};
  };
  const TexelBytes left = back(1);
  const TexelBytes above = back(width);
  const TexelBytes corner = back(width + 1);
  TexelBytes guess;
  for (std::size_t i = 0; i < guess.size(); ++i) {
    const auto [least, most] = std::minmax(left[i], above[i]);
    guess[i] =
        static_cast<std::uint8_t>(std::clamp<int>(left[i] + above[i] - corner[i], least, most));
  }
  return guess;
}

}  // namespace

std::string packed_image(const Image& image) {
  const std::span<const Color> pixels = image.pixels();
  std::string bytes;
  for (std::size_t at = 0; at < pixels.size();) {
    const TexelBytes guess = guess_at(pixels, at, image.width());
    const auto actual = std::bit_cast<TexelBytes>(pixels[at++]);
    const std::size_t lead = bytes.size();
    bytes += '\0';
    std::size_t code = 0;
    for (std::size_t i = 0; i < actual.size(); ++i) {
      if (actual[i] == guess[i]) continue;
      code |= 1U << i;
      bytes += static_cast<char>(actual[i] - guess[i]);
    }
    for (; code / 16 + 1 < kLongestRun && at < pixels.size(); code += 16, ++at) {
      if (std::bit_cast<TexelBytes>(pixels[at]) != guess_at(pixels, at, image.width())) break;
    }
    bytes[lead] = static_cast<char>(code);
  }
  return bytes;
}

Image unpacked_image(std::string_view bytes, PixelSize size) {
  if (1.0 * size.width * size.height > static_cast<double>(bytes.size()) * kLongestRun)
    refuse_as_damaged("an image is cut short");
  Image image(size);
  const std::span<Color> pixels = image.pixels();
  ByteReader reader{bytes};
  for (std::size_t at = 0; at < pixels.size();) {
    unsigned code = reader.fixed<std::uint8_t>();
    for (const std::size_t end = std::min<std::size_t>(pixels.size(), at + 1 + code / 16); at < end;
         code = 0, ++at) {
      TexelBytes channels = guess_at(pixels, at, size.width);
      for (std::size_t i = 0; i < channels.size(); ++i) {
        if ((code >> i & 1) != 0) channels[i] += reader.fixed<std::uint8_t>();
      }
      pixels[at] = std::bit_cast<Color>(channels);
    }
  }
  return image;
}

}  // namespace tendril::sim
