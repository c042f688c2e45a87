// One viewer's frame stream: moving tiles as JPEG, and as PNG those that have come to rest or are
// not opaque.

#pragma once

#include <optional>
#include <vector>

#include "server/src/protocol/packets.h"
#include "server/src/stream/tiled_image.h"

namespace tendril::server {

struct Delivery {
  double bytes_per_second = 0;
  // Viewers who have skipped different pictures lack different tiles. In a crowd each is sent all
  // that moved lately, at one quality, so that a single encoding serves them all.
  bool is_to_crowd = false;
};

class TileStream {
 public:
  // What the viewer lacks of `image`, or a piece of it; empty if there is nothing to send yet.
  std::optional<Packet> next(TiledImage& image, const Delivery& delivery, Time now);

  // The viewer now holds nothing of the picture.
  void restart() { sent_version_ = 0; }

  // When there will be more to send, if the picture stays as it was at the last `next`.
  Time due_at() const { return due_at_; }

 private:
  std::vector<int> take_moving(const TiledImage& image, const Delivery& delivery);
  std::vector<SharedBytes> encode_moving(TiledImage& image, const std::vector<int>& tiles,
                                         const Delivery& delivery);
  std::vector<int> take_resting(const TiledImage& image, double most, Time still_since);

  std::uint64_t sent_version_ = 0;
  std::vector<bool> lossy_;  // for each tile
  Time due_at_;
  int rung_ = 1;                       // on the ladder of qualities
  double jpeg_bytes_per_tile_ = 1000;  // lately, as at quality 75
  double png_bytes_per_tile_ = 4000;   // lately, as at full size
};

}  // namespace tendril::server
