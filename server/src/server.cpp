#include "server/src/server.h"

#include <thread>

#include "server/src/failure.h"
#include "server/src/site.h"
#include "server/src/viewers/hub.h"

namespace tendril::server {

// The order matters: sockets post to the mailbox as they are destroyed, and the hub holds sockets
// until it has stopped.
struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : host(options.transport.host),
        library(options.target, options.root),
        hub(library, options.render,
            {options.overrides, options.paused_at_tick, options.render.threads,
             options.write_goldens, options.state}),
        transport(options.transport),
        access(with_tokens(options.access, options.state), transport.is_loopback(),
               transport.port()),
        site(access, mailbox) {}

  // Also runs if only one of the two threads could be started.
  ~Parts() {
    transport.stop();
    mailbox.close();
    if (hub_thread.joinable()) hub_thread.join();
  }

  // Each project has its own, so that a link opens nothing else that is later served on its port.
  AccessOptions with_tokens(AccessOptions given, const StateFolder& state) {
    const auto fill = [&](std::string& token, const char* name) {
      try {
        if (token.empty()) token = state.token(library.project(), name);
      } catch (const Error& error) {
        token = random_token();
        why_links_expire = full_cause_of(error);
      }
    };
    fill(given.token, "token");
    fill(given.view_token, "view-token");
    return given;
  }

  std::string host;
  std::string why_links_expire;
  Library library;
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

std::string Server::link(Role role) const { return parts_->access.link(role, parts_->host); }

const std::string& Server::why_links_expire() const { return parts_->why_links_expire; }

}  // namespace tendril::server
