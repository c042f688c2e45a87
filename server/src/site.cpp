#include "server/src/site.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include "support/src/embedded_file.h"

namespace tendril {
std::span<const EmbeddedFile> page_files();
}

namespace tendril::server {
namespace {

constexpr std::size_t kMaxPersonBytes = 64;

const char* content_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

HttpResponse not_found() { return {.status = 404, .body = "There is no such page.\n"}; }

class CommandReceiver final : public Receiver {
 public:
  CommandReceiver(ViewerId viewer, Connection& connection, Mailbox& mailbox)
      : viewer_(viewer), connection_(connection), mailbox_(mailbox) {}
  ~CommandReceiver() override { mailbox_.post({viewer_, Clock::now(), Departure{}}); }

  void receive(std::string_view text) override {
    try {
      if (!mailbox_.post({viewer_, Clock::now(), parse_command(text), text.size()})) {
        connection_.close(kMailboxIsFull);
      }
    } catch (const InputError& error) {
      connection_.close(error.cause());
    }
  }

 private:
  ViewerId viewer_;
  Connection& connection_;
  Mailbox& mailbox_;
};

}  // namespace

// Scripts and styles hold nothing of the user's, and are fetched without the token.
HttpResponse Site::respond(const HttpRequest& request) {
  if (request.method != "GET" && request.method != "HEAD") {
    return {.status = 405, .body = "Only GET and HEAD are served.\n"};
  }
  std::string_view name = access_.local_path(request);
  if (name.starts_with('/')) name.remove_prefix(1);
  if (name == "healthz") return {.body = "ok\n"};
  if (name.empty()) name = "index.html";
  if (name == "index.html") {
    if (auto refusal = access_.refusal(request)) return *refusal;
  }
  for (const EmbeddedFile& file : page_files()) {
    if (file.name == name) return {200, content_type_of(name), std::string(file.bytes)};
  }
  return not_found();
}

std::optional<HttpResponse> Site::refuse_upgrade(const HttpRequest& request) {
  if (access_.local_path(request) != "/ws") return not_found();
  if (auto refusal = access_.refusal(request)) return refusal;
  const std::string spoken = std::to_string(kProtocolVersion);
  if (!request.query.contains("protocol") || request.parameter("protocol") == spoken) {
    return std::nullopt;
  }
  return HttpResponse{.status = 400,
                      .body = fmt::format("This server speaks protocol {}. A viewer that asks for "
                                          "a newer one needs a newer Tendril.\n",
                                          spoken)};
}

std::unique_ptr<Receiver> Site::open(const HttpRequest& request,
                                     std::shared_ptr<Connection> connection) {
  auto receiver = std::make_unique<CommandReceiver>(++last_viewer_, *connection, mailbox_);
  mailbox_.post({last_viewer_, Clock::now(),
                 Arrival{access_.role_of(request).value_or(Role::kView), request.parameter("scene"),
                         request.parameter("person").substr(0, kMaxPersonBytes),
                         access_.is_direct(request), std::move(connection)}});
  return receiver;
}

}  // namespace tendril::server
