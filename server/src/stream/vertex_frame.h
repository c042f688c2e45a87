// A frame of the vertex stream: arrays of whole numbers, the first of which holds the draws. Each
// is sent as its difference from an array of the frame before, so what stays still costs nothing.

#pragma once

#include <map>

#include "raster/src/tessellate/triangle_frame.h"
#include "server/src/net/transport.h"

namespace tendril::server {

using TextureId = std::uint32_t;

struct DrawPart {
  const char* name;
  const char* type;  // "integer", "float" or "array"
  std::size_t count;
};

// What the numbers of one draw are, in order.
std::vector<DrawPart> draw_layout();

class VertexFrame {
 public:
  explicit VertexFrame(raster::TriangleFrame triangles);

  // The same for frames that draw alike.
  std::uint64_t hash() const { return hash_; }
  // Those that the draws use.
  const std::map<TextureId, Texture>& textures() const { return textures_; }

  // Both are as docs/protocol.md has them, and made once however many viewers ask.
  SharedBytes encode(const VertexFrame* before);
  SharedBytes encode_texture(TextureId id);

 private:
  std::vector<raster::NumberArray> arrays_;
  std::map<TextureId, Texture> textures_;
  std::uint64_t hash_ = 0;
  std::map<std::uint64_t, SharedBytes> encodings_;  // by the hash of the frame before
  std::map<TextureId, SharedBytes> texture_encodings_;
};

}  // namespace tendril::server
