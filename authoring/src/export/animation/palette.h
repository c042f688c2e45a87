// The few colours that stand for all those of an animation.

#pragma once

#include <tendril/raster/color.h>

#include <array>
#include <cstdint>
#include <unordered_set>
#include <vector>

namespace tendril::sim {

// One less than a GIF has, which leaves an index for transparency.
inline constexpr std::size_t kMostPaletteColors = 255;

class ColorCensus {
 public:
  ColorCensus();

  void add(Color color);
  // Exactly the colours that were added, if they are few enough. Never empty.
  std::vector<Color> palette() const;

 private:
  struct Bin {
    std::uint64_t count = 0;
    std::array<std::uint64_t, 3> sum{};
  };

  std::vector<Bin> bins_;                   // by the top six bits of each channel
  std::unordered_set<std::uint32_t> seen_;  // until there are too many
};

// Mixes two of a palette's colours in a fixed pattern. A pixel's index depends only on its colour
// and its place, so what stands still does not flicker.
class Ditherer {
 public:
  explicit Ditherer(std::vector<Color> palette);

  std::uint8_t index_of(Color color, int x, int y);

 private:
  struct Blend {
    std::uint32_t key = ~0U;
    std::uint8_t nearest = 0;
    std::uint8_t other = 0;
    std::uint8_t others_in_64 = 0;
  };

  Blend blend_for(Color color) const;

  std::vector<Color> palette_;
  std::vector<Blend> cache_;
};

}  // namespace tendril::sim
