// A file's header costs as much as a tile, so a patch is one file that spans all its tiles. Those
// between them that did not change are left blank, which costs next to nothing.

#include "server/src/stream/tiled_image.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "raster/src/formats/image_codec.h"
#include "server/src/protocol/packets.h"

namespace tendril::server {
namespace {

constexpr std::size_t kMaxKeptPatches = 64;
// Blanking the few other tiles would save fewer bytes than the copy is worth.
constexpr double kMostlyCovered = 0.75;

const Color* pixel_at(const Image& image, int x, int y) {
  return &image.pixels()[static_cast<std::size_t>(y) * image.width() + x];
}

bool same_area(const Image& a, const Image& b, const PixelRect& area) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    if (std::memcmp(pixel_at(a, area.x, y), pixel_at(b, area.x, y), area.width * sizeof(Color)) !=
        0) {
      return false;
    }
  }
  return true;
}

bool is_opaque(const Image& image, const PixelRect& area) {
  std::uint32_t common_bits = ~0U;
  for (int y = area.y; y < area.y + area.height; ++y) {
    const Color* row = pixel_at(image, area.x, y);
    for (int x = 0; x < area.width; ++x) common_bits &= std::bit_cast<std::uint32_t>(row[x]);
  }
  return std::bit_cast<Color>(common_bits).a == 255;
}

PixelRect bounds_of(const std::vector<PixelRect>& runs) {
  int left = runs.front().x;
  int right = 0;
  int bottom = 0;
  for (const PixelRect& run : runs) {
    left = std::min(left, run.x);
    right = std::max(right, run.x + run.width);
    bottom = std::max(bottom, run.y + run.height);
  }
  return {left, runs.front().y, right - left, bottom - runs.front().y};
}

double share_covered(const std::vector<PixelRect>& runs, const PixelRect& bounds) {
  double pixels = 0;
  for (const PixelRect& run : runs) pixels += run.width * run.height;
  return pixels / (bounds.width * bounds.height);
}

// Weighted by alpha, or a transparent pixel would darken its neighbours.
Color mean_of_block(const Image& image, int left, int top, int side) {
  int red = 0;
  int green = 0;
  int blue = 0;
  int alpha = 0;
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) {
      const Color pixel = image.at(std::min(x, image.width() - 1), std::min(y, image.height() - 1));
      red += pixel.r * pixel.a;
      green += pixel.g * pixel.a;
      blue += pixel.b * pixel.a;
      alpha += pixel.a;
    }
  }
  const auto mean = [&](int sum) { return static_cast<std::uint8_t>(sum / std::max(alpha, 1)); };
  return {mean(red), mean(green), mean(blue), static_cast<std::uint8_t>(alpha / (side * side))};
}

Image gather(const Image& image, const std::vector<PixelRect>& runs, const PixelRect& bounds,
             int shrink) {
  Image gathered({(bounds.width + shrink - 1) / shrink, (bounds.height + shrink - 1) / shrink},
                 {0, 0, 0, 255});
  for (const PixelRect& run : runs) {
    for (int y = run.y; y < run.y + run.height; y += shrink) {
      Color* row = &gathered.at((run.x - bounds.x) / shrink, (y - bounds.y) / shrink);
      if (shrink == 1) {
        std::copy_n(pixel_at(image, run.x, y), run.width, row);
        continue;
      }
      for (int x = run.x; x < run.x + run.width; x += shrink) {
        *row++ = mean_of_block(image, x, y, shrink);
      }
    }
  }
  return gathered;
}

void put_rect(std::string& bytes, const PixelRect& rect) {
  for (const int number : {rect.x, rect.y, rect.width, rect.height}) {
    put(bytes, static_cast<std::uint16_t>(number));
  }
}

}  // namespace

void TiledImage::replace(Image& image, Time now) {
  std::swap(image_, image);
  const bool resized = image_.size() != image.size();
  const int rows = (image_.height() + kTileSidePx - 1) / kTileSidePx;
  tiles_.resize(static_cast<std::size_t>(columns()) * rows);
  bool changed = false;
  for (int tile = 0; tile < std::ssize(tiles_); ++tile) {
    if (!resized && same_area(image_, image, area_of(tile))) continue;
    tiles_[tile] = {version_ + 1, now, is_opaque(image_, area_of(tile))};
    changed = true;
  }
  if (!changed) return;
  ++version_;
  changed_at_ = now;
  patches_.clear();
}

SharedBytes TiledImage::encode(const std::vector<int>& tiles, TileCoding coding) {
  if (patches_.size() > kMaxKeptPatches) patches_.clear();
  SharedBytes& patch = patches_[{coding, tiles}];
  if (!patch) patch = share(encode_runs(runs_of(tiles), coding));
  return patch;
}

PixelRect TiledImage::area_of(int tile) const {
  const int x = tile % columns() * kTileSidePx;
  const int y = tile / columns() * kTileSidePx;
  return {x, y, std::min(kTileSidePx, image_.width() - x),
          std::min(kTileSidePx, image_.height() - y)};
}

// Joins tiles along rows, and then whole rows that are alike.
std::vector<PixelRect> TiledImage::runs_of(const std::vector<int>& tiles) const {
  std::vector<PixelRect> runs;
  for (std::size_t i = 0; i < tiles.size();) {
    PixelRect run = area_of(tiles[i]);
    for (++i; i < tiles.size() && tiles[i] == tiles[i - 1] + 1 && tiles[i] % columns() != 0; ++i) {
      run.width += area_of(tiles[i]).width;
    }
    PixelRect* last = runs.empty() ? nullptr : &runs.back();
    if (last && last->x == run.x && last->width == run.width && last->y + last->height == run.y) {
      last->height += run.height;
    } else {
      runs.push_back(run);
    }
  }
  return runs;
}

std::string TiledImage::encode_runs(const std::vector<PixelRect>& runs, TileCoding coding) const {
  const PixelRect bounds = bounds_of(runs);
  std::string file;
  if (coding.quality != 0 && coding.shrink == 1 && share_covered(runs, bounds) > kMostlyCovered) {
    file = raster::encode_jpeg(image_, bounds, coding.quality);
  } else {
    const Image part = gather(image_, runs, bounds, coding.shrink);
    file = coding.quality == 0
               ? raster::encode_png(part)
               : raster::encode_jpeg(part, {0, 0, part.width(), part.height()}, coding.quality);
  }

  std::string patch;
  put(patch, static_cast<std::uint8_t>(coding.quality));
  put(patch, static_cast<std::uint8_t>(coding.shrink));
  put(patch, static_cast<std::uint16_t>(bounds.x));
  put(patch, static_cast<std::uint16_t>(bounds.y));
  put(patch, static_cast<std::uint16_t>(runs.size()));
  put(patch, static_cast<std::uint32_t>(file.size()));
  for (const PixelRect& run : runs) put_rect(patch, run);
  return patch + file;
}

}  // namespace tendril::server
