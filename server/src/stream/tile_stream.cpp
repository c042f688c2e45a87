#include "server/src/stream/tile_stream.h"

#include <algorithm>
#include <array>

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

// Viewers who have skipped different pictures lack different tiles. In a crowd each is sent all
// that moved lately, at one quality, so that a single encoding serves them all.
bool is_crowd(const Delivery& delivery) { return delivery.audience > 4; }

}  // namespace

std::optional<Packet> TileStream::next(TiledImage& image, const Delivery& delivery, Time now) {
  Packet packet{PacketKind::kTiles};
  const std::vector<int> moving = take_moving(image, delivery);
  if (!moving.empty()) packet.body.push_back(encode_moving(image, moving, delivery));

  const Time rested_at = image.changed_at() + kRestBeforeRefresh;
  const double piece = std::clamp(delivery.bytes_per_second * kPieceSeconds / kLosslessBytesPerTile,
                                  1.0, kMaxTilesInPiece);
  std::vector<int> resting;
  if (moving.empty() && now >= rested_at) {
    resting = take_resting(image, piece, now);
  } else if (!moving.empty() && !is_crowd(delivery)) {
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
  const Time lately = is_crowd(delivery) ? image.changed_at() - kRestBeforeRefresh : kNever;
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

SharedBytes TileStream::encode_moving(TiledImage& image, const std::vector<int>& tiles,
                                      const Delivery& delivery) {
  const auto count = static_cast<double>(tiles.size());
  const auto fits = [&](int rung) {
    const double seconds =
        count * bytes_per_tile_ * kLadder[rung].relative_bytes / delivery.bytes_per_second;
    return seconds * (rung < rung_ ? kMarginToClimb : 1) <= kLadder[rung].allowed_seconds;
  };
  int rung = is_crowd(delivery) ? 1 : 0;
  while (rung + 1 < std::ssize(kLadder) && !fits(rung)) ++rung;
  rung_ = rung;
  SharedBytes patch = image.encode(tiles, kLadder[rung].coding);
  bytes_per_tile_ = static_cast<double>(patch->size()) / count / kLadder[rung].relative_bytes;
  return patch;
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
