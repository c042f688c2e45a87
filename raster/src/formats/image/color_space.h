#pragma once

#include <tendril/raster/color.h>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace tendril::raster {

// x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;
inline constexpr Chromaticities kSrgbChromaticities{0.3127, 0.329, 0.64, 0.33,
                                                    0.3,    0.6,   0.15, 0.06};

// What a file says that its samples mean. By default they are sRGB.
struct ColorSpace {
  bool inks = false;        // they are inverted C, M, Y and K, as Photoshop writes them
  std::string icc_profile;  // if it is usable, the rest is ignored
  Chromaticities chromaticities = kSrgbChromaticities;
  std::optional<double> exponent;  // from a sample to light, in place of sRGB's curve
};

// Converts to sRGB in place, with Little CMS. As in browsers, a profile that makes no sense changes
// nothing.
class SrgbConverter {
 public:
  explicit SrgbConverter(const ColorSpace& space);

  // Whether a profile changes what the samples show.
  bool has_work() const { return source_ != nullptr; }

  void convert(std::span<Color> pixels) const;
  // Four samples for each pixel; never inks.
  void convert(std::span<std::uint16_t> samples) const;

 private:
  bool inks_;
  std::shared_ptr<void> source_;    // a profile
  std::shared_ptr<void> of_bytes_;  // a transform from it
};

}  // namespace tendril::raster
