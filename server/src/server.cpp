#include "server/src/server.h"

#include <thread>

#include "server/src/site.h"
#include "server/src/viewers/hub.h"

namespace tendril::server {

// The order matters: sockets post to the mailbox as they are destroyed, and the hub holds sockets
// until it has stopped.
struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : host(options.transport.host),
        hub(Library(options.target, options.root), options.render,
            {options.overrides, options.paused_at_tick, options.render.threads,
             options.write_goldens}),
        transport(options.transport),
        access(options.access, transport.is_loopback()),
        site(access, mailbox) {}

  // Also runs if only one of the two threads could be started.
  ~Parts() {
    transport.stop();
    mailbox.close();
    if (hub_thread.joinable()) hub_thread.join();
  }

  std::string host;
  Mailbox mailbox;
  Hub hub;
  Transport transport;
  Access access;
  Site site;
  std::thread hub_thread;
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options)) {
  parts_->hub_thread = std::thread([&parts = *parts_] { parts.hub.run(parts.mailbox); });
  parts_->transport.start(parts_->site);
}

Server::~Server() = default;

int Server::port() const { return parts_->transport.port(); }

std::string Server::link(Role role) const {
  return parts_->access.link(role, parts_->host, port());
}

}  // namespace tendril::server
