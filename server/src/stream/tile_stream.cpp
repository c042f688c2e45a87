#include "server/src/stream/tile_stream.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

struct Rung {
  TileCoding coding;
  double relative_bytes;
  double allowed_seconds;  // for one picture to cross the link
};

// Few rungs, so that many viewers share few encodings. Sharpness is given up only to keep about
// ten pictures a second.
constexpr std::array<Rung, 7> kLadder{{{{88, 1}, 1.5, 0.012},
                                       {{75, 1}, 1.0, 0.11},
                                       {{55, 1}, 0.72, 0.11},
                                       {{35, 1}, 0.55, 0.11},
                                       {{65, 2}, 0.30, 0.11},
                                       {{40, 2}, 0.21, 0.13},
                                       {{50, 4}, 0.09, 0}}};
// Climbing needs this much to spare, so that the quality does not flicker between two rungs.
constexpr double kMarginToClimb = 1.3;

constexpr auto kRestBeforeRefresh = 200ms;
// Under a slow drift a tile changes now and then, and would flicker between JPEG and PNG.
constexpr auto kRestAmidMotion = 1s;
constexpr double kLosslessBytesPerTile = 6'000;
// A piece of the refresh delays new motion by no more than this.
constexpr double kPieceSeconds = 0.04;
constexpr double kMaxTilesInPiece = 40;
constexpr double kShareOfPieceInMotion = 0.2;

}  // namespace

std::optional<Packet> TileStream::next(TiledImage& image, const Delivery& delivery, Time now) {
  Packet packet{PacketKind::kTiles};
  const std::vector<int> moving = take_moving(image, delivery);
  if (!moving.empty()) packet.body = encode_moving(image, moving, delivery);

  const Time rested_at = image.changed_at() + kRestBeforeRefresh;
  const double piece = std::clamp(delivery.bytes_per_second * kPieceSeconds / kLosslessBytesPerTile,
                                  1.0, kMaxTilesInPiece);
  std::vector<int> resting;
  if (moving.empty() && now >= rested_at) {
    resting = take_resting(image, piece, now);
  } else if (!moving.empty() && !delivery.is_to_crowd) {
    resting = take_resting(image, piece * kShareOfPieceInMotion, now - kRestAmidMotion);
  }
  if (!resting.empty()) packet.body.push_back(image.encode(resting, {}));

  const bool is_exact = std::find(lossy_.begin(), lossy_.end(), true) == lossy_.end();
  due_at_ = is_exact ? kNever : rested_at;
  if (is_exact) packet.flags = kExactFlag;
  return packet.body.empty() ? std::nullopt : std::optional(std::move(packet));
}

std::vector<int> TileStream::take_moving(const TiledImage& image, const Delivery& delivery) {
  if (sent_version_ == image.version()) return {};
  const Time lately = delivery.is_to_crowd ? image.changed_at() - kRestBeforeRefresh : kNever;
  lossy_.resize(image.tiles().size());
  std::vector<int> moving;
  for (int index = 0; index < std::ssize(lossy_); ++index) {
    const TiledImage::Tile& tile = image.tiles()[index];
    if (tile.version <= sent_version_ && tile.changed_at <= lately) continue;
    moving.push_back(index);
    lossy_[index] = true;
  }
  sent_version_ = image.version();
  return moving;
}

// A JPEG has no alpha.
std::vector<SharedBytes> TileStream::encode_moving(TiledImage& image, const std::vector<int>& tiles,
                                                   const Delivery& delivery) {
  std::vector<int> opaque;
  std::vector<int> translucent;
  for (const int tile : tiles)
    (image.tiles()[tile].is_opaque ? opaque : translucent).push_back(tile);
  // How many tiles of the last picture's weight a rung's two patches come to.
  const auto jpeg_tiles = [&](const Rung& rung) { return opaque.size() * rung.relative_bytes; };
  const auto png_tiles = [&](const Rung& rung) {
    return translucent.size() / std::pow(rung.coding.shrink, 1.7);
  };
  const auto fits = [&](int index) {
    const Rung& rung = kLadder[index];
    const double bytes =
        jpeg_tiles(rung) * jpeg_bytes_per_tile_ + png_tiles(rung) * png_bytes_per_tile_;
    return bytes / delivery.bytes_per_second * (index < rung_ ? kMarginToClimb : 1) <=
           rung.allowed_seconds;
  };
  int index = delivery.is_to_crowd ? 1 : 0;
  while (index + 1 < std::ssize(kLadder) && !fits(index)) ++index;
  rung_ = index;

  const Rung& rung = kLadder[rung_];
  std::vector<SharedBytes> patches;
  if (!opaque.empty()) {
    patches.push_back(image.encode(opaque, rung.coding));
    jpeg_bytes_per_tile_ = patches.back()->size() / jpeg_tiles(rung);
  }
  if (!translucent.empty()) {
    patches.push_back(image.encode(translucent, {.shrink = rung.coding.shrink}));
    png_bytes_per_tile_ = patches.back()->size() / png_tiles(rung);
    for (const int tile : translucent) lossy_[tile] = rung.coding.shrink > 1;
  }
  return patches;
}

std::vector<int> TileStream::take_resting(const TiledImage& image, double most, Time still_since) {
  std::vector<int> resting;
  for (int tile = 0; tile < std::ssize(lossy_) && std::ssize(resting) + 1 <= most; ++tile) {
    if (!lossy_[tile] || image.tiles()[tile].changed_at > still_since) continue;
    resting.push_back(tile);
    lossy_[tile] = false;
  }
  return resting;
}

}  // namespace tendril::server
