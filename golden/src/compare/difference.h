#pragma once

#include <tendril/golden/compare.h>

#include <span>

namespace tendril::golden {

// One side of a comparison. If both have deep samples, those are compared.
struct Picture {
  Picture(const Image& shown, std::span<const std::uint16_t> deep = {})
      : image(shown), deep_samples(deep) {}

  const Image& image;
  std::span<const std::uint16_t> deep_samples;  // R, G, B and A in 16 bits, or none
};

// As `find_mismatch`.
std::optional<std::string> describe_mismatch(Picture expected, Picture actual,
                                             const Tolerance& tolerance);

// The expected picture, dimmed, with each differing pixel bright: blue for one level, through
// magenta and red, to yellow for the most. It covers both pictures.
Image difference_picture(Picture expected_picture, Picture actual_picture,
                         const Tolerance& tolerance);

// Of the size and the pixels.
std::uint64_t pixel_hash(const Image& image);

}  // namespace tendril::golden
