#include "raster/src/draw/tangle_sampler.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tendril::raster {
namespace {

constexpr int kPlaces = 64;
constexpr int kPlaceBits = 16;
constexpr std::int64_t kUnitsPerPx = kPlaces << kPlaceBits;

}  // namespace

void TangleSampler::reserve(int width, std::size_t edge_count) {
  in_band_.reserve(edge_count);
  crossers_.reserve(edge_count);
  // One more pixel takes what is right of the box.
  const std::size_t pixels = std::max<std::size_t>(width + 1, changed_.size());
  changes_.resize(pixels * kPlaces);
  changed_.resize(pixels);
  places_inside_.resize(pixels);
}

Span* TangleSampler::scan(const Shape& shape, const EdgeRun& edges, const PixelBox& box,
                          const Plane<std::uint8_t>& coverage, Span* out) {
  in_band_.clear();
  const auto crosses = [&](std::size_t i, int top, int bottom) {
    const auto [upper, lower] = std::minmax(edges[i].y, edges[i + 1].y);
    return upper != kPenUp.y &&
           std::max(upper, top * kSubpixels) < std::min(lower, bottom * kSubpixels);
  };
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    if (crosses(i, box.top, box.bottom)) in_band_.push_back(static_cast<std::uint32_t>(i));
  }
  const int lines = std::max<int>(shape.sample_lines, 1);
  for (int y = box.top; y < box.bottom; ++y) {
    crossers_.clear();
    for (const std::uint32_t i : in_band_) {
      if (crosses(i, y, y + 1)) add_crosser(edges[i], edges[i + 1], box.left, y, lines);
    }
    if (crossers_.empty()) continue;
    for (int line = 0; line < lines; ++line)
      sample_line(line, box.width(), shape.rule == FillRule::kEvenOdd ? 1 : ~0);

    std::uint8_t* row = coverage.at(box.left, y);
    const int whole = lines * kPlaces;
    for (int x = 0; x < box.width(); ++x) {
      row[x] = static_cast<std::uint8_t>((std::exchange(places_inside_[x], 0) * 255 + whole / 2) /
                                         whole);
    }
    *out++ = {box.left, box.right, y, row};
  }
  return out;
}

void TangleSampler::add_crosser(FixedPoint from, FixedPoint to, int left, int y, int lines) {
  const bool upwards = to.y < from.y;
  if (upwards) std::swap(from, to);
  // In subpixels below the row's first line.
  const int pitch = kSubpixels / lines;
  const int top = from.y - y * kSubpixels - pitch / 2;
  const int bottom = top + (to.y - from.y);
  const auto first_line_from = [&](int subpixels) {
    return std::clamp((subpixels + pitch - 1) / pitch, 0, lines);
  };
  const int first = first_line_from(top);
  const int end = first_line_from(bottom);
  if (first == end) return;

  constexpr std::int64_t kUnitsPerSubpixel = kUnitsPerPx / kSubpixels;
  const double x_per_subpixel =
      static_cast<double>(to.x - from.x) / (to.y - from.y) * kUnitsPerSubpixel;
  crossers_.push_back({(from.x - left * kSubpixels) * kUnitsPerSubpixel -
                           static_cast<std::int64_t>(top * x_per_subpixel),
                       static_cast<std::int64_t>(x_per_subpixel * pitch),
                       static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(end - first),
                       static_cast<std::int8_t>(upwards ? -1 : 1)});
}

void TangleSampler::sample_line(int line, int width, int winding_mask) {
  // Staggering the lines by the golden ratio finds an upright edge to much less than a place.
  const int stagger = line * 40'503 % (1 << kPlaceBits);
  std::int32_t* const changes = changes_.data();
  std::uint64_t* const changed = changed_.data();
  for (const Crosser& crosser : crossers_) {
    if (static_cast<unsigned>(line - crosser.first_line) >= crosser.line_count) continue;
    const std::int64_t x = crosser.x_at_first_line + crosser.x_per_line * line + stagger;
    const auto place =
        static_cast<std::size_t>(std::clamp<std::int64_t>(x >> kPlaceBits, 0, width * kPlaces));
    changes[place] += crosser.winding;
    changed[place / kPlaces] |= 1ULL << place % kPlaces;
  }

  int winding = 0;
  int inside = 0;
  for (int x = 0; x < width; ++x) {
    int places = inside * kPlaces;
    for (std::uint64_t rest = std::exchange(changed[x], 0); rest != 0; rest &= rest - 1) {
      const int place = std::countr_zero(rest);
      winding += std::exchange(changes[x * kPlaces + place], 0);
      const int now_inside = static_cast<int>((winding & winding_mask) != 0);
      places += (now_inside - std::exchange(inside, now_inside)) * (kPlaces - place);
    }
    places_inside_[x] += places;
  }
  changed[width] = 0;
  changes[width * kPlaces] = 0;
}

}  // namespace tendril::raster
