// A rendered picture that knows when each of its tiles last changed, and encodes any set of them
// once however many viewers ask.

#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <map>
#include <vector>

#include "server/src/clock.h"
#include "server/src/net/transport.h"

namespace tendril::server {

inline constexpr int kTileSidePx = 64;

struct TileCoding {
  int quality = 0;  // of a JPEG; 0: a PNG
  int shrink = 1;   // picture pixels for each pixel of the file, along a side

  auto operator<=>(const TileCoding&) const = default;
};

class TiledImage {
 public:
  struct Tile {
    std::uint64_t version = 0;  // of the picture that last changed it
    Time changed_at;
    bool is_opaque = true;
  };

  // Takes `image` as the picture, and leaves the one before in its place, to be drawn over.
  void replace(Image& image, Time now);

  const Image& image() const { return image_; }
  // Rises with each picture that differs from the one before.
  std::uint64_t version() const { return version_; }
  Time changed_at() const { return changed_at_; }
  // In reading order.
  const std::vector<Tile>& tiles() const { return tiles_; }

  // A patch, as docs/protocol.md has it. `tiles` are rising indices, and not none.
  SharedBytes encode(const std::vector<int>& tiles, TileCoding coding);

 private:
  int columns() const { return (image_.width() + kTileSidePx - 1) / kTileSidePx; }
  PixelRect area_of(int tile) const;
  std::vector<PixelRect> runs_of(const std::vector<int>& tiles) const;
  std::string encode_runs(const std::vector<PixelRect>& runs, TileCoding coding) const;

  Image image_;
  std::uint64_t version_ = 0;
  Time changed_at_;
  std::vector<Tile> tiles_;
  std::map<std::pair<TileCoding, std::vector<int>>, SharedBytes> patches_;
};

}  // namespace tendril::server
