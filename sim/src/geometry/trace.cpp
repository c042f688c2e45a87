#include "sim/src/geometry/trace.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace tendril::sim {
namespace {

constexpr int kHalf = 128;

// Walks along the sides of the pixels that are at least half covered, with those on its right. Each
// side gives one point, moved to where the two pixels' coverage puts the true edge.
std::vector<Polygon> rings_of(const CoverageMap& map) {
  constexpr std::array<int, 4> kRight{1, 0, -1, 0};
  constexpr std::array<int, 4> kDown{0, 1, 0, -1};
  std::vector<bool> has_top_walked(map.levels.size());
  std::vector<Polygon> rings;
  const auto walk_from = [&](int first_x, int first_y) {
    Polygon& ring = rings.emplace_back();
    int x = first_x;
    int y = first_y;
    int way = 0;
    do {
      const int out = (way + 3) % 4;
      const int levels = map.at(x, y) + map.at(x + kRight[out], y + kDown[out]);
      const double reach = std::clamp(levels / 255.0 - 0.5, 0.01, 0.99);
      ring.push_back({x + 0.5 + reach * kRight[out], y + 0.5 + reach * kDown[out]});
      if (way == 0) has_top_walked[static_cast<std::size_t>(y) * map.size.width + x] = true;
      if (map.at(x + kRight[way], y + kDown[way]) < kHalf) {
        way = (way + 1) % 4;
        continue;
      }
      x += kRight[way];
      y += kDown[way];
      if (map.at(x + kRight[out], y + kDown[out]) < kHalf) continue;
      x += kRight[out];
      y += kDown[out];
      way = out;
    } while (x != first_x || y != first_y || way != 0);
  };
  for (int y = 0, index = 0; y < map.size.height; ++y) {
    for (int x = 0; x < map.size.width; ++x, ++index) {
      if (map.levels[index] >= kHalf && map.at(x, y - 1) < kHalf && !has_top_walked[index])
        walk_from(x, y);
    }
  }
  return rings;
}

// Douglas and Peucker's method.
Polygon simplified(const Polygon& ring, double tolerance_px) {
  Polygon line = ring;
  line.push_back(ring.front());
  Polygon kept;
  std::size_t from = 0;
  for (std::vector<std::size_t> ends{ring.size()}; !ends.empty();) {
    const std::array chord{line[from], line[ends.back()]};
    std::size_t farthest = from;
    double farthest_px = tolerance_px;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      const double away_px = nearest_on(chord, line[i]).distance;
      if (away_px > farthest_px) std::tie(farthest, farthest_px) = std::pair(i, away_px);
    }
    if (farthest != from) {
      ends.push_back(farthest);
      continue;
    }
    kept.push_back(line[from]);
    from = ends.back();
    ends.pop_back();
  }
  return kept;
}

CoverageMap halved(const CoverageMap& map) {
  CoverageMap half{{(map.size.width + 1) / 2, (map.size.height + 1) / 2}};
  for (int y = 0; y < map.size.height; y += 2) {
    for (int x = 0; x < map.size.width; x += 2) {
      const int sum = map.at(x, y) + map.at(x + 1, y) + map.at(x, y + 1) + map.at(x + 1, y + 1);
      half.levels.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
    }
  }
  return half;
}

}  // namespace

Figure traced(const CoverageMap& map, std::size_t most_edges) {
  // Simplifying takes the square of a ring's length if the ring is a zigzag.
  constexpr std::size_t kLongestRing = 100'000;
  const std::vector<Polygon> rings = rings_of(map);
  const auto is_long = [](const Polygon& ring) { return ring.size() > kLongestRing; };
  for (const double tolerance_px : {0.1, 0.2, 0.4, 0.7}) {
    if (std::ranges::any_of(rings, is_long)) break;
    std::vector<Polygon> fewer;
    std::size_t edges = 0;
    for (auto ring = rings.begin(); ring != rings.end() && edges <= most_edges; ++ring) {
      Polygon simple = simplified(*ring, tolerance_px);
      if (simple.size() >= 3) edges += fewer.emplace_back(std::move(simple)).size();
    }
    if (edges <= most_edges) return filled(fewer);
  }
  return transformed(traced(halved(map), most_edges), Transform::scaling(2, 2));
}

}  // namespace tendril::sim
