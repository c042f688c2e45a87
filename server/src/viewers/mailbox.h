// Carries what viewers do from the network's thread to the hub's.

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
  std::string scene;  // empty: the first
  std::shared_ptr<Connection> connection;
};

struct Departure {};

struct Event {
  ViewerId viewer = 0;
  Time at;
  std::variant<Arrival, Command, Departure> what;
};

class Mailbox {
 public:
  // Refuses, and returns false, if too many of that viewer's `bytes` are waiting.
  bool post(Event event, std::size_t bytes = 0);
  // Waits for an event, but not past `deadline`. Empty once closed.
  std::optional<std::vector<Event>> take(Time deadline);
  // Drops what is waiting, and all that comes later.
  void close();

 private:
  std::mutex mutex_;
  std::condition_variable filled_;
  std::vector<Event> events_;
  std::map<ViewerId, std::size_t> waiting_bytes_;
  bool closed_ = false;
};

}  // namespace tendril::server
