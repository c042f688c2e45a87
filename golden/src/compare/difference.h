#pragma once

#include <tendril/golden/compare.h>

namespace tendril::golden {

// The expected picture, dimmed, with each differing pixel bright: blue for one level, through
// magenta and red, to yellow for the most. It covers both pictures.
Image difference_picture(const Image& expected, const Image& actual, const Tolerance& tolerance);

// Of the size and the pixels.
std::uint64_t pixel_hash(const Image& image);

}  // namespace tendril::golden
