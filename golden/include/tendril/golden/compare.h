#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tendril {

// The default is exact, alpha included.
struct Tolerance {
  int levels = 0;                // a pixel differs if a channel is off by more
  std::int64_t pixels = 0;       // this many may differ
  std::vector<PixelRect> masks;  // not compared
  // For pictures from different renderers: edges may be smoothed differently, and colours rounded.
  bool ignore_antialiasing = false;
};

// How the pictures differ, in words. Empty if they match.
std::optional<std::string> find_mismatch(const Image& expected, const Image& actual,
                                         const Tolerance& tolerance = {});

// Likewise against a PNG file, where a missing or damaged file is a mismatch. With
// TENDRIL_UPDATE_GOLDENS=1 in the environment, a mismatch rewrites the file instead.
std::optional<std::string> find_golden_mismatch(const std::filesystem::path& golden,
                                                const Image& actual,
                                                const Tolerance& tolerance = {});

}  // namespace tendril
