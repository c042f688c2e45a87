// The server's routes: the page, /healthz, and the WebSocket at /ws.

#pragma once

#include "server/src/net/access.h"
#include "server/src/viewers/mailbox.h"

namespace tendril::server {

class Site final : public Handler {
 public:
  Site(const Access& access, Mailbox& mailbox) : access_(access), mailbox_(mailbox) {}

  HttpResponse respond(const HttpRequest& request) override;
  std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request) override;
  std::unique_ptr<Receiver> open(const HttpRequest& request,
                                 std::shared_ptr<Connection> connection) override;

 private:
  const Access& access_;
  Mailbox& mailbox_;
  ViewerId last_viewer_ = 0;
};

}  // namespace tendril::server
