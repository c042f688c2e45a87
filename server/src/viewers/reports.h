// The JSON messages that viewers are sent; docs/protocol.md describes them.

#pragma once

#include "server/src/net/access.h"
#include "server/src/picture/probe.h"
#include "server/src/session/session.h"

namespace tendril::server {

// What the packets that follow are a picture of.
struct Layout {
  PixelSize size;
  Transform world_to_picture;
  StreamMode mode = StreamMode::kFrames;
  std::string obstacle;  // to vertices, if they were asked for

  bool operator==(const Layout&) const = default;
};

struct Costs {
  Duration step{};
  Duration draw{};
  Duration render{};
  Duration encode{};
  Duration round_trip{};
};

namespace report {

std::string hello(Role role, const std::string& instance, const std::vector<std::string>& scenes);
std::string scene(const Session& session);
std::string state(const Session& session);
std::string fields(const Tuning& tuning, const std::string& id);
std::string layout(const Layout& layout);
std::string buttons(const std::vector<sim::ButtonArea>& buttons);
std::string probe(const ProbeResult& result);
std::string costs(const Costs& costs);
std::string notice(const Notice& notice);

}  // namespace report
}  // namespace tendril::server
