// One viewer's vertex stream.

#pragma once

#include <set>

#include "server/src/protocol/packets.h"
#include "server/src/stream/vertex_frame.h"

namespace tendril::server {

class VertexStream {
 public:
  // The textures that the viewer lacks and then the frame; nothing if it has that frame.
  std::vector<Packet> next(const std::shared_ptr<VertexFrame>& frame);

  // The viewer now holds nothing but textures.
  void restart() { sent_.reset(); }

 private:
  std::shared_ptr<const VertexFrame> sent_;
  std::set<TextureId> textures_;
  std::int64_t texels_ = 0;  // of those textures
};

}  // namespace tendril::server
