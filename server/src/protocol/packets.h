// Binary messages: a header of each viewer's own, then bytes that viewers share. Little-endian.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/src/net/transport.h"

namespace tendril::server {

enum class PacketKind : std::uint8_t { kEcho, kTiles, kVertices, kTextures, kSnapshot, kAnimation };

// Of tiles: with these, the viewer holds exactly the rendered picture.
inline constexpr std::uint8_t kExactFlag = 1;
// Of textures: the viewer forgets all earlier textures.
inline constexpr std::uint8_t kForgetFlag = 1;
// Of an animation: it is a WebP, not a GIF.
inline constexpr std::uint8_t kWebpFlag = 1;

struct Packet {
  PacketKind kind = PacketKind::kEcho;
  std::uint8_t flags = 0;
  std::vector<SharedBytes> body;
};

template <typename Integer>
void put(std::string& bytes, Integer value) {
  for (std::size_t i = 0; i < sizeof(Integer); ++i) {
    bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * i));
  }
}

inline SharedBytes share(std::string bytes) {
  return std::make_shared<const std::string>(std::move(bytes));
}

inline std::size_t size_of(const std::vector<SharedBytes>& parts) {
  std::size_t bytes = 0;
  for (const SharedBytes& part : parts) bytes += part->size();
  return bytes;
}

inline Message to_message(Packet packet, std::uint32_t serial, std::int64_t tick,
                          std::uint32_t input_stamp) {
  std::string header;
  put(header, packet.kind);
  put(header, packet.flags);
  put(header, serial);
  put(header, static_cast<std::uint32_t>(tick));
  put(header, input_stamp);
  packet.body.insert(packet.body.begin(), share(std::move(header)));
  return {.binary = true, .parts = std::move(packet.body)};
}

}  // namespace tendril::server
