#include "authoring/src/export/animation/palette.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

// A colour, with each channel stretched by how much the eye minds an error in it.
using Shade = std::array<double, 3>;
constexpr Shade kStretch{0.85, 1, 0.65};

constexpr int kRefinements = 4;
constexpr int kCacheBits = 18;
// How much the speckle of mixing two colours counts, beside an error in their mean.
constexpr double kSpeckleCost = 0.06;

inline std::uint32_t key_of(Color c) { return c.r << 16 | c.g << 8 | c.b; }

inline Shade shade_of(double r, double g, double b) {
  return {r * kStretch[0], g * kStretch[1], b * kStretch[2]};
}
inline Shade shade_of(Color c) { return shade_of(c.r, c.g, c.b); }
inline Shade minus(const Shade& a, const Shade& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline double dot(const Shade& a, const Shade& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

std::size_t nearest_to(const Shade& shade, const std::vector<Color>& palette) {
  std::size_t nearest = 0;
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < palette.size(); ++i) {
    const Shade miss = minus(shade, shade_of(palette[i]));
    if (dot(miss, miss) >= least) continue;
    least = dot(miss, miss);
    nearest = i;
  }
  return nearest;
}

struct Sample {
  Shade shade;
  double weight = 0;
};

struct Moments {
  double weight = 0;
  Shade sum{};
  Shade squares{};

  void add(const Sample& sample) {
    weight += sample.weight;
    for (int i = 0; i < 3; ++i) {
      sum[i] += sample.weight * sample.shade[i];
      squares[i] += sample.weight * sample.shade[i] * sample.shade[i];
    }
  }
  double spread(int axis) const { return squares[axis] - sum[axis] * sum[axis] / weight; }
  Color mean() const {
    const auto level = [&](int i) { return to_level(sum[i] / weight / kStretch[i]); };
    return {level(0), level(1), level(2)};
  }
};

struct Cluster {
  explicit Cluster(std::span<Sample> members) : samples(members) {
    for (const Sample& sample : samples) moments.add(sample);
    for (const int other : {1, 2}) {
      if (moments.spread(other) > moments.spread(axis)) axis = other;
    }
  }
  double spread() const { return samples.size() > 1 ? moments.spread(axis) : 0; }

  std::span<Sample> samples;
  Moments moments;
  int axis = 0;  // along which it is widest
};

// Halves the widest cluster again and again, then lets k-means move the borders.
std::vector<Color> clustered(std::vector<Sample> samples) {
  std::vector<Cluster> clusters{Cluster(samples)};
  while (clusters.size() < kMostPaletteColors) {
    Cluster& widest = *std::ranges::max_element(clusters, {}, &Cluster::spread);
    const double middle = widest.moments.sum[widest.axis] / widest.moments.weight;
    const std::span<Sample> upper = std::ranges::partition(
        widest.samples, [&](const Sample& sample) { return sample.shade[widest.axis] < middle; });
    if (upper.empty() || upper.size() == widest.samples.size()) break;
    widest = Cluster(widest.samples.first(widest.samples.size() - upper.size()));
    clusters.emplace_back(upper);
  }
  std::vector<Color> palette(clusters.size());
  std::ranges::transform(clusters, palette.begin(),
                         [](const Cluster& one) { return one.moments.mean(); });
  for (int round = 0; round < kRefinements; ++round) {
    std::vector<Moments> members(palette.size());
    for (const Sample& sample : samples) members[nearest_to(sample.shade, palette)].add(sample);
    for (std::size_t i = 0; i < palette.size(); ++i) {
      if (members[i].weight > 0) palette[i] = members[i].mean();
    }
  }
  return palette;
}

// Bayer's matrix of 8 by 8.
inline int threshold_at(int x, int y) {
  int threshold = 0;
  for (int bit = 0; bit < 3; ++bit) {
    threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  }
  return threshold;
}

}  // namespace

ColorCensus::ColorCensus() : bins_(1 << 18) {}

void ColorCensus::add(Color color) {
  if (seen_.size() <= kMostPaletteColors) seen_.insert(key_of(color));
  Bin& bin = bins_[color.r >> 2 << 12 | color.g >> 2 << 6 | color.b >> 2];
  bin = {bin.count + 1, {bin.sum[0] + color.r, bin.sum[1] + color.g, bin.sum[2] + color.b}};
}

std::vector<Color> ColorCensus::palette() const {
  if (seen_.size() <= kMostPaletteColors) {
    std::vector<std::uint32_t> keys(seen_.begin(), seen_.end());
    std::ranges::sort(keys);
    std::vector<Color> exact(std::max<std::size_t>(keys.size(), 1));
    std::ranges::transform(keys, exact.begin(), rgb);
    return exact;
  }
  std::vector<Sample> samples;
  for (const Bin& bin : bins_) {
    if (bin.count == 0) continue;
    const auto count = static_cast<double>(bin.count);
    const auto mean = [&](int i) { return static_cast<double>(bin.sum[i]) / count; };
    // By less than its area, so that a small bright thing keeps its colours beside a wide sky.
    samples.push_back({shade_of(mean(0), mean(1), mean(2)), std::sqrt(count * std::sqrt(count))});
  }
  return clustered(std::move(samples));
}

Ditherer::Ditherer(std::vector<Color> palette)
    : palette_(std::move(palette)), cache_(1 << kCacheBits) {}

std::uint8_t Ditherer::index_of(Color color, int x, int y) {
  Blend& blend = cache_[key_of(color) * 0x9e3779b1U >> (32 - kCacheBits)];
  if (blend.key != key_of(color)) blend = blend_for(color);
  return threshold_at(x, y) < blend.others_in_64 ? blend.other : blend.nearest;
}

Ditherer::Blend Ditherer::blend_for(Color color) const {
  Blend blend{key_of(color), static_cast<std::uint8_t>(nearest_to(shade_of(color), palette_))};
  const Shade nearest = shade_of(palette_[blend.nearest]);
  const Shade miss = minus(shade_of(color), nearest);
  double least = dot(miss, miss);
  for (std::size_t i = 0; i < palette_.size(); ++i) {
    const Shade step = minus(shade_of(palette_[i]), nearest);
    if (dot(miss, step) <= 0) continue;
    const double share = dot(miss, step) / dot(step, step);
    const double cost = dot(miss, miss) - share * dot(miss, step) +
                        kSpeckleCost * share * (1 - share) * dot(step, step);
    if (cost >= least) continue;
    least = cost;
    blend.other = static_cast<std::uint8_t>(i);
    blend.others_in_64 = to_level(64 * share);
  }
  return blend;
}

}  // namespace tendril::sim
