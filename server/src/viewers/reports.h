// The JSON messages that viewers are sent; docs/protocol.md describes them.

#pragma once

#include "authoring/src/edit/handles.h"
#include "authoring/src/edit/tunables.h"
#include "server/src/net/access.h"
#include "server/src/picture/probe.h"
#include "server/src/session/session.h"

namespace tendril::server {

// What the packets that follow are a picture of.
struct StreamLayout {
  PixelSize size;
  Transform world_to_picture;
  StreamMode mode = StreamMode::kFrames;
  std::string obstacle;      // to vertices, if they were asked for
  double magnification = 1;  // of a picture that a crowd shares

  bool operator==(const StreamLayout&) const = default;
};

struct Costs {
  Duration step{};
  Duration draw{};
  Duration render{};
  Duration encode{};
  Duration round_trip{};
};

struct Pulse {
  std::int64_t tick = 0;
  double pace = 1;  // the share of its speed that the world reaches; 0 amid a very long step
};

namespace report {

Message hello(Role role, const std::string& instance, const std::vector<std::string>& scenes);
Message scene(const Session& session);
Message state(const Session& session, ViewerId viewer);
Message fields(const sim::Tunables& object, const std::vector<sim::Handle>& handles);
Message handles(const std::string& id, const std::vector<sim::Handle>& handles);
Message layout(const StreamLayout& layout);
Message buttons(const std::vector<sim::ButtonArea>& buttons);
Message probe(const ProbeResult& result);
Message pulse(const Pulse& pulse);
Message costs(const Costs& costs);
Message notice(const Notice& notice);

}  // namespace report
}  // namespace tendril::server
