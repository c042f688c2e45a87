// The live preview. It serves from construction until it is destroyed.

#pragma once

#include <tendril/raster/render.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/src/files/state_folder.h"
#include "server/src/net/access.h"
#include "server/src/net/transport.h"

namespace tendril::server {

struct ServerOptions {
  std::optional<std::filesystem::path> target;  // a scene or a folder; none: the built-in gallery
  std::optional<std::filesystem::path> root;
  std::vector<std::string> overrides;  // PATH=VALUE, for the first scene
  std::optional<std::int64_t> paused_at_tick;
  TransportOptions transport;
  AccessOptions access;  // for a token that is empty, the project's own is taken
  StateFolder state;
  RenderOptions render;
  // Plays the named test of a scene file, and writes its golden images.
  std::function<void(const std::filesystem::path& file, const std::string& test)> write_goldens;
};

class Server {
 public:
  // Throws InputError, or EnvironmentError if it cannot listen.
  explicit Server(const ServerOptions& options);
  // Waits for the step, or the recording of a test, that is under way.
  ~Server();

  int port() const;
  std::string link(Role role) const;
  // Why the links will not open the next run of the server. Empty if they will.
  const std::string& why_links_expire() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tendril::server
