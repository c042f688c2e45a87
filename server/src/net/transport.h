// HTTP and WebSocket on one port. Beast is slow to compile, so it stays behind this interface.

#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/src/clock.h"

namespace tendril::server {

inline constexpr std::size_t kMaxMessageBytes = std::size_t{64} << 10;
// Every program on localhost shares its cookies, whatever the port: 64 KB of them, and the rest.
inline constexpr std::size_t kMaxHeaderBytes = std::size_t{68} << 10;
inline constexpr int kMaxMessagesPerSecond = 2'000;
inline constexpr int kMaxViewers = 256;

struct HttpRequest {
  std::string method;
  std::string path;  // decoded, as is the query
  std::map<std::string, std::string> query;
  std::string host;
  std::optional<std::string> origin;

  // Empty if it is not given.
  std::string parameter(const std::string& name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
  }
};

struct HttpResponse {
  int status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
};

// Encoded once, and sent to every viewer who needs it.
using SharedBytes = std::shared_ptr<const std::string>;

struct Message {
  bool binary = false;
  std::vector<SharedBytes> parts;  // sent end to end
};

// One WebSocket. Any thread may call it, also after it has closed.
class Connection {
 public:
  virtual ~Connection() = default;
  virtual void send(Message message) = 0;
  // For a viewer who has broken the rules.
  virtual void close(std::string reason) = 0;
  // Of pings, which a browser answers however busy its page is. The longest time if there were
  // none.
  virtual Duration shortest_round_trip() const { return Duration::max(); }
};

// Takes one WebSocket's messages, and is destroyed when it closes. It may not own the Connection.
class Receiver {
 public:
  virtual ~Receiver() = default;
  virtual void receive(std::string_view text) = 0;
};

// Called on the network's thread, so nothing here may wait.
class Handler {
 public:
  virtual ~Handler() = default;
  virtual HttpResponse respond(const HttpRequest& request) = 0;
  // Empty if the request may become a WebSocket.
  virtual std::optional<HttpResponse> refuse_upgrade(const HttpRequest& request) = 0;
  virtual std::unique_ptr<Receiver> open(const HttpRequest& request,
                                         std::shared_ptr<Connection> connection) = 0;
};

struct TransportOptions {
  std::string host = "127.0.0.1";
  int port = 0;                                // 0: a free one
  std::chrono::milliseconds deadline{10'000};  // for a request, a handshake or a close
};

// Listens from construction, and answers on a thread of its own from `start`.
class Transport {
 public:
  // Throws InputError for an unknown host, and EnvironmentError if it cannot listen there.
  explicit Transport(const TransportOptions& options);
  ~Transport();

  int port() const;
  bool is_loopback() const;

  void start(Handler& handler);
  // After this the handler is not called again.
  void stop();

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace tendril::server
