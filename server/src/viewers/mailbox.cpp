#include "server/src/viewers/mailbox.h"

#include <utility>

namespace tendril::server {
namespace {

constexpr std::size_t kMaxWaitingBytes = std::size_t{4} << 20;

}  // namespace

bool Mailbox::post(Event event) {
  {
    const std::lock_guard lock(mutex_);
    if (closed_) return true;
    if (event.message_bytes != 0) {
      std::size_t& waiting = waiting_bytes_[event.viewer];
      waiting += event.message_bytes + sizeof(Event);
      if (waiting > kMaxWaitingBytes) return false;
    }
    events_.push_back(std::move(event));
  }
  filled_.notify_one();
  return true;
}

std::optional<std::vector<Event>> Mailbox::take(Time deadline) {
  std::unique_lock lock(mutex_);
  const auto is_ready = [&] { return closed_ || !events_.empty(); };
  has_waiting_reader_ = true;
  if (deadline == kNever) {
    filled_.wait(lock, is_ready);
  } else {
    filled_.wait_until(lock, deadline, is_ready);
  }
  has_waiting_reader_ = false;
  if (closed_) return std::nullopt;
  waiting_bytes_.clear();
  return std::exchange(events_, {});
}

bool Mailbox::is_idle() const {
  const std::lock_guard lock(mutex_);
  return has_waiting_reader_ && events_.empty();
}

void Mailbox::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  events_.clear();
  filled_.notify_all();
}

}  // namespace tendril::server
