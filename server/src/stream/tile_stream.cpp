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
constexpr double kLosslessBytesPerTile = 6'000;
// A piece of the refresh delays new motion by no more than this.
constexpr double kPieceSeconds = 0.04;
constexpr double kMaxTilesInPiece = 40;
constexpr double kShareOfPieceInMotion = 0.2;

}  // namespace

std::optional<Packet> TileStream::next(TiledImage& image, double bytes_per_second, Time now) {
  lossy_.resize(image.tiles().size());
  std::vector<int> moving;
  for (int tile = 0; tile < std::ssize(lossy_); ++tile) {
    if (image.tiles()[tile].version <= sent_version_) continue;
    moving.push_back(tile);
    lossy_[tile] = true;
  }
  sent_version_ = image.version();

  Packet packet{PacketKind::kTiles};
  double piece =
      std::clamp(bytes_per_second * kPieceSeconds / kLosslessBytesPerTile, 1.0, kMaxTilesInPiece);
  if (!moving.empty()) {
    packet.body.push_back(encode_moving(image, moving, bytes_per_second));
    piece *= kShareOfPieceInMotion;
  }
  const std::vector<int> resting = take_resting(image, static_cast<std::size_t>(piece), now);
  if (!resting.empty()) packet.body.push_back(image.encode(resting, {}));
  if (packet.body.empty()) return std::nullopt;
  if (due_at_ == kNever) packet.flags = kExactFlag;
  return packet;
}

SharedBytes TileStream::encode_moving(TiledImage& image, const std::vector<int>& tiles,
                                      double bytes_per_second) {
  const auto count = static_cast<double>(tiles.size());
  const auto fits = [&](int rung) {
    const double seconds =
        count * bytes_per_tile_ * kLadder[rung].relative_bytes / bytes_per_second;
    return seconds * (rung < rung_ ? kMarginToClimb : 1) <= kLadder[rung].allowed_seconds;
  };
  int rung = 0;
  while (rung + 1 < std::ssize(kLadder) && !fits(rung)) ++rung;
  rung_ = rung;
  SharedBytes patch = image.encode(tiles, kLadder[rung].coding);
  bytes_per_tile_ = static_cast<double>(patch->size()) / count / kLadder[rung].relative_bytes;
  return patch;
}

std::vector<int> TileStream::take_resting(const TiledImage& image, std::size_t limit, Time now) {
  std::vector<int> resting;
  due_at_ = kNever;
  for (int tile = 0; tile < std::ssize(lossy_); ++tile) {
    if (!lossy_[tile]) continue;
    const Time rested_at = image.tiles()[tile].changed_at + kRestBeforeRefresh;
    if (rested_at <= now && resting.size() < limit) {
      resting.push_back(tile);
      lossy_[tile] = false;
    } else {
      due_at_ = std::min(due_at_, rested_at);
    }
  }
  return resting;
}

}  // namespace tendril::server
