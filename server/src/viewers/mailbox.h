// Carries what viewers do from the network's thread to the hub's, and on to a scene's.

#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <variant>
#include <vector>

#include "server/src/clock.h"
#include "server/src/net/access.h"
#include "server/src/play/live_input.h"
#include "server/src/protocol/commands.h"

namespace tendril::server {

struct Arrival {
  Role role = Role::kView;
  std::string scene;       // empty: the first
  std::string person;      // whose edits these will be; empty: this connection's own
  bool is_direct = false;  // no proxy is known to stand between
  std::shared_ptr<Connection> connection;
  std::uint32_t packets_sent = 0;  // by the scenes that it has been in
};

struct Departure {};

struct Event {
  ViewerId viewer = 0;
  Time at;
  std::variant<Arrival, Command, Departure> what;
  std::size_t message_bytes = 0;
};

class Mailbox {
 public:
  // Refuses, and returns false, if too many of that viewer's messages are waiting.
  bool post(Event event);
  // Waits for an event, but not past `deadline`. Empty once closed.
  std::optional<std::vector<Event>> take(Time deadline);
  // Whether its reader is waiting in `take`, with nothing to do.
  bool is_idle() const;
  // Drops what is waiting, and all that comes later.
  void close();

 private:
  mutable std::mutex mutex_;
  std::condition_variable filled_;
  std::vector<Event> events_;
  std::map<ViewerId, std::size_t> waiting_bytes_;
  bool has_waiting_reader_ = false;
  bool closed_ = false;
};

inline constexpr const char* kMailboxIsFull = "too many messages are waiting";

}  // namespace tendril::server
