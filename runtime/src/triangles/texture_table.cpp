#include "runtime/src/triangles/texture_table.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <vector>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/texture/texture_data.h"
#include "runtime/src/triangles/tint.h"
#include "support/src/hash.h"
#include "support/src/sort_by.h"

namespace tendril::runtime {
namespace {

constexpr int kLeastTileTexels = 64;
// A glow whose colour is animated has a new texture in each frame.
constexpr std::size_t kMostEntries = 8192;

int source_of(const TextureUse::Axis& axis, int stored) {
  const int period = axis.wrap == Wrap::kMirror ? 2 * axis.count : axis.count;
  const int place = (stored - axis.border() + period) % period;
  return place < axis.count ? place : period - 1 - place;
}

// Filtering straight colours would darken edges, unless what is clear has the colour beside it.
void bleed(Image& image) {
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).a > 0) continue;
      Color strongest{0, 0, 0, 0};
      for (int row = std::max(0, y - 1); row <= std::min(image.height() - 1, y + 1); ++row) {
        for (int column = std::max(0, x - 1); column <= std::min(image.width() - 1, x + 1);
             ++column) {
          if (image.at(column, row).a > strongest.a) strongest = image.at(column, row);
        }
      }
      image.at(x, y) = {strongest.r, strongest.g, strongest.b, 0};
    }
  }
}

Image image_of(const Rings& rings, int side, bool premultiplied) {
  Image made({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double radius = length(Point{2.0 * x + 1 - side, 2.0 * y + 1 - side}) / side;
      const double offset = (radius - rings.from) / (rings.to - rings.from);
      made.at(x, y) = color_of(tint_at(rings.stops, offset, offset), premultiplied);
    }
  }
  return made;
}

}  // namespace

int TextureUse::Axis::repeats() const {
  if (wrap == Wrap::kClamp) return 1;
  const int together = wrap == Wrap::kMirror ? 2 : 1;
  return together * ((kLeastTileTexels - 1) / (together * count) + 1);
}

bool TextureUse::is_opaque() const {
  if (const auto* texture = std::get_if<Texture>(&source))
    return raster::TextureData::of(*texture).texels().opaque();
  return std::ranges::all_of(std::get<Rings>(source).stops,
                             [](const ColorStop& stop) { return stop.color.a == 255; });
}

Image TextureUse::image() const {
  if (const auto* rings = std::get_if<Rings>(&source))
    return image_of(*rings, axes[0].count, premultiplied);
  const raster::Texels& texels = raster::TextureData::of(std::get<Texture>(source))
                                     .texels({axes[0].halvings, axes[1].halvings});
  Image made({axes[0].stored(), axes[1].stored()});
  for (int y = 0; y < made.height(); ++y) {
    const raster::Pixel* row = texels.row(source_of(axes[1], y));
    for (int x = 0; x < made.width(); ++x) {
      raster::Pixel pixel = row[source_of(axes[0], x)];
      if (silhouette) pixel = raster::alpha_of(pixel) * 0x01010101U;
      made.at(x, y) = premultiplied ? std::bit_cast<Color>(pixel) : raster::straight(pixel);
    }
  }
  if (!premultiplied) bleed(made);
  return made;
}

TextureTable::TextureTable() {
  const TextureUse::Axis one{.count = 1};
  entries_.emplace(
      0, Entry{{Texture(Image({1, 1}, {255, 255, 255})), {one, one}}, next_number_++, UINT64_MAX});
}

std::uint32_t TextureTable::number_of(const TextureUse& use) {
  Hasher hasher;
  if (const auto* rings = std::get_if<Rings>(&use.source)) {
    hasher.add(std::array{static_cast<float>(rings->from), static_cast<float>(rings->to)});
    for (const auto& [offset, color] : rings->stops)
      hasher.add(std::array{offset, 1.0 * std::bit_cast<std::uint32_t>(color)});
  } else {
    hasher.add(raster::content_hash(std::get<Texture>(use.source)));
  }
  for (const auto& [wrap, count, halvings] : use.axes)
    hasher.add(std::array{static_cast<int>(wrap), count, halvings});
  hasher.add(std::array{use.smooth, use.silhouette, use.premultiplied});
  const std::lock_guard held(lock_);
  if (entries_.size() >= kMostEntries) {
    std::vector<std::uint64_t> times;
    times.reserve(entries_.size());
    for (const auto& [hash, entry] : entries_) times.push_back(entry.last_used);
    sort_all(times);
    std::erase_if(entries_,
                  [&](const auto& old) { return old.second.last_used < times[kMostEntries / 2]; });
  }
  const auto [found, is_new] = entries_.try_emplace(hasher.value(), Entry{use, next_number_});
  if (is_new) ++next_number_;
  found->second.last_used = ++uses_;
  return found->second.number;
}

TextureUse TextureTable::find(std::uint32_t number) const {
  const std::lock_guard held(lock_);
  for (const auto& [hash, entry] : entries_) {
    if (entry.number == number) return entry.use;
  }
  throw InputError(
      fmt::format("there is no texture {}; take its number from a recent batch", number));
}

}  // namespace tendril::runtime
