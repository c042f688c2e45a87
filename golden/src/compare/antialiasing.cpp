// Anti-aliasing only shares an edge's ink out among the pixels beside it. So where two pictures
// differ by that alone, both have an edge, and the ink summed over a few pixels is nearly the same.
// Each differing pixel is evidence of a real change as far as it breaks those rules, and a patch of
// touching pixels counts once its evidence adds up: a sharp tip or a thin stem may break them
// alone.

#include "golden/src/compare/antialiasing.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdlib>
#include <vector>

namespace tendril::golden {
namespace {

// Gradients, dithering and blending are rounded differently by this much.
constexpr int kRoundingLevels = 3;
// An edge without anti-aliasing is off by half a pixel, and a lost line of 1 px by a whole one.
constexpr double kMostShiftPx = 0.8;
// Two smooth edges agree better, which lets one letter be told from another.
constexpr double kMostSmoothShiftPx = 0.65;

constexpr int kWeakEvidence = 1;
constexpr int kStrongEvidence = 6;
constexpr int kClearEvidence = 24;
constexpr int kProof = 48;

// Premultiplied, since the colour of a nearly transparent pixel means little.
using Shown = std::array<int, 4>;

Shown shown(Color c) {
  if (c.a == 255) return {c.r, c.g, c.b, 255};
  return {(c.r * c.a + 127) / 255, (c.g * c.a + 127) / 255, (c.b * c.a + 127) / 255, c.a};
}

class Witness {
 public:
  Witness(const Image& a, const Image& b, std::span<const std::uint8_t> levels)
      : a_(a), b_(b), levels_(levels) {}

  int evidence_at(int x, int y) const {
    const Shown gap = gap_at(x, y);
    if (std::ranges::all_of(gap, [](int off) { return std::abs(off) <= kRoundingLevels; }))
      return 0;
    const Contrasts in_a = contrasts_around(a_, x, y);
    const Contrasts in_b = contrasts_around(b_, x, y);
    const Surplus surplus = surplus_around(x, y);
    int evidence = 0;
    for (std::size_t c = 0; c < gap.size(); ++c) {
      const int excess = std::abs(gap[c]) - kRoundingLevels;
      if (excess <= 0) continue;
      const auto fainter = [&](int reach) { return std::min(in_a[reach][c], in_b[reach][c]); };
      const int bolder = std::max(in_a[2][c], in_b[2][c]);
      const double ink = std::abs(surplus.ink[c]) / 27.0 - 3 * kRoundingLevels;
      // One of the pictures has no edge anywhere near.
      if (excess > 2 * fainter(3)) return kProof;
      if (excess > kMostSmoothShiftPx * bolder && is_smooth(a_, x, y, c) &&
          is_smooth(b_, x, y, c)) {
        evidence = kClearEvidence;
      } else if (excess > 2 * fainter(1) || ink > kMostShiftPx * bolder ||
                 std::abs(surplus.votes[c]) >= 24) {
        evidence = std::max(evidence, kStrongEvidence);
      } else if (ink > kMostShiftPx * fainter(1)) {
        evidence = std::max(evidence, kWeakEvidence);
      }
    }
    return evidence;
  }

 private:
  // The range of each channel within 0, 1, 2 and 3 px.
  using Contrasts = std::array<Shown, 4>;

  // What the first picture has more of, in 5 x 5 px.
  struct Surplus {
    // Under a tent of weights, in which a line of 1 px and one level sums to 27, and a level
    // everywhere to three times that.
    Shown ink{};
    // Of 25. A change of brightness shows here even in a texture, which is all edges.
    Shown votes{};
  };

  std::size_t index_of(int x, int y) const {
    return std::size_t{1} * std::clamp(y, 0, a_.height() - 1) * a_.width() +
           std::clamp(x, 0, a_.width() - 1);
  }

  Shown gap_at(int x, int y) const {
    const std::size_t i = index_of(x, y);
    Shown gap{};
    if (levels_[i] != 0)
      std::ranges::transform(shown(a_.pixels()[i]), shown(b_.pixels()[i]), gap.begin(),
                             std::minus());
    return gap;
  }

  Contrasts contrasts_around(const Image& image, int x, int y) const {
    Contrasts contrasts{};
    Shown low = shown(image.at(x, y));
    Shown high = low;
    for (int reach = 1; reach < std::ssize(contrasts); ++reach) {
      for (int along = -reach; along < reach; ++along) {
        for (const std::size_t i :
             {index_of(x + along, y - reach), index_of(x + reach, y + along),
              index_of(x - along, y + reach), index_of(x - reach, y - along)}) {
          const Shown pixel = shown(image.pixels()[i]);
          for (std::size_t c = 0; c < pixel.size(); ++c) {
            low[c] = std::min(low[c], pixel[c]);
            high[c] = std::max(high[c], pixel[c]);
          }
        }
      }
      std::ranges::transform(high, low, contrasts[reach].begin(), std::minus());
    }
    return contrasts;
  }

  // Whether 5 x 5 px have the many shades of an anti-aliased edge, not the few of a jagged one.
  bool is_smooth(const Image& image, int x, int y, std::size_t channel) const {
    std::bitset<16> shades;
    for (int down = -2; down <= 2; ++down) {
      for (int across = -2; across <= 2; ++across) {
        shades.set(shown(image.pixels()[index_of(x + across, y + down)])[channel] / 16);
      }
    }
    return shades.count() >= 6;
  }

  Surplus surplus_around(int x, int y) const {
    Surplus surplus;
    for (int down = -2; down <= 2; ++down) {
      for (int across = -2; across <= 2; ++across) {
        const Shown gap = gap_at(x + across, y + down);
        for (std::size_t c = 0; c < gap.size(); ++c) {
          surplus.ink[c] += (3 - std::abs(across)) * (3 - std::abs(down)) * gap[c];
          surplus.votes[c] += std::clamp(gap[c] / kRoundingLevels, -1, 1);
        }
      }
    }
    return surplus;
  }

  const Image& a_;
  const Image& b_;
  std::span<const std::uint8_t> levels_;
};

// Fills `patch` with the pixels of evidence that touch `start`, and takes their evidence.
int take_patch(std::vector<std::uint8_t>& evidence, PixelSize size, int start,
               std::vector<int>& patch) {
  patch.clear();
  int sum = 0;
  const auto take = [&](int index) {
    if (evidence[index] == 0) return;
    sum = std::min(sum + evidence[index], kProof);
    evidence[index] = 0;
    patch.push_back(index);
  };
  take(start);
  for (std::size_t done = 0; done < patch.size();) {
    const int x = patch[done] % size.width;
    const int y = patch[done++] / size.width;
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, size.height - 1); ++row) {
      for (int column = std::max(x - 1, 0); column <= std::min(x + 1, size.width - 1); ++column) {
        take(row * size.width + column);
      }
    }
  }
  return sum;
}

}  // namespace

void forgive_antialiasing(const Image& a, const Image& b, std::span<std::uint8_t> levels) {
  const Witness witness(a, b, levels);
  const int count = static_cast<int>(levels.size());
  std::vector<std::uint8_t> evidence(count);
  for (int i = 0; i < count; ++i) {
    if (levels[i] > kRoundingLevels)
      evidence[i] = witness.evidence_at(i % a.width(), i / a.width());
  }
  for (int i = 0; i < count; ++i) levels[i] = evidence[i] != 0 ? levels[i] : 0;
  std::vector<int> patch;
  for (int i = 0; i < count; ++i) {
    if (evidence[i] == 0 || take_patch(evidence, a.size(), i, patch) == kProof) continue;
    for (const int index : patch) levels[index] = 0;
  }
}

}  // namespace tendril::golden
