#include "server/src/stream/vertex_stream.h"

namespace tendril::server {
namespace {

// Editing a texture leaves its old versions with the viewer. When they come to this much, the
// viewer starts afresh.
constexpr std::int64_t kMaxUnusedTexels = std::int64_t{32} << 20;
constexpr std::size_t kMaxUnusedTextures = 1024;

std::int64_t texels_of(const Texture& texture) {
  return std::int64_t{texture.width()} * texture.height();
}

}  // namespace

std::vector<Packet> VertexStream::next(const std::shared_ptr<VertexFrame>& frame) {
  if (sent_ && sent_->hash() == frame->hash()) return {};
  std::int64_t used_texels = 0;
  for (const auto& [id, texture] : frame->textures()) used_texels += texels_of(texture);
  if (texels_ > used_texels + kMaxUnusedTexels ||
      textures_.size() > frame->textures().size() + kMaxUnusedTextures) {
    textures_.clear();
    texels_ = 0;
  }

  Packet new_textures{PacketKind::kTextures, textures_.empty() ? kForgetFlag : std::uint8_t{0}};
  for (const auto& [id, texture] : frame->textures()) {
    if (!textures_.insert(id).second) continue;
    texels_ += texels_of(texture);
    new_textures.body.push_back(frame->encode_texture(id));
  }
  std::vector<Packet> packets;
  if (!new_textures.body.empty()) packets.push_back(std::move(new_textures));
  packets.push_back({PacketKind::kVertices, 0, {frame->encode(sent_.get())}});
  sent_ = frame;
  return packets;
}

}  // namespace tendril::server
