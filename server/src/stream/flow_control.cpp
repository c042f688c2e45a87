#include "server/src/stream/flow_control.h"

#include <algorithm>
#include <cmath>

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kFrameTime = 16ms;
constexpr std::size_t kMaxPacketsInFlight = 32;
constexpr auto kAllowedQueueing = 10ms;
constexpr auto kPatience = 10s;
constexpr double kSlowestBytesPerSecond = 20'000;  // earns a large packet more patience
// The time that smaller packets take is mostly jitter.
constexpr std::size_t kLeastBytesToMeasure = 2'000;
constexpr std::size_t kEchoesKept = 4;
constexpr auto kEchoInterval = 1s;
constexpr double kFading = 0.75;
// `ssh -L` looks local, but for its round trip.
constexpr auto kLongestLocalTrip = 20ms;

}  // namespace

std::uint32_t FlowControl::sent(std::size_t bytes, Time now) {
  if (bytes == 0 && echo_delays_.size() >= kEchoesKept) next_echo_at_ = now + kEchoInterval;
  in_flight_.push_back({++last_serial_, bytes, now});
  return last_serial_;
}

bool FlowControl::acknowledge(std::uint32_t serial, Time now) {
  if (serial > last_serial_) return false;
  if (in_flight_.empty() || serial < in_flight_.front().serial) return true;
  const Time first_sent_at = in_flight_.front().sent_at;
  std::size_t bytes = 0;
  Duration delay{};
  while (!in_flight_.empty() && in_flight_.front().serial <= serial) {
    bytes += in_flight_.front().bytes;
    delay = std::max(now - in_flight_.front().sent_at, Duration{});
    in_flight_.pop_front();
  }
  learn_round_trip(bytes, delay);
  learn_rate(bytes, now - std::max(first_sent_at + round_trip_, last_acknowledged_at_));
  last_acknowledged_at_ = now;
  return true;
}

// The least of several, as a busy browser answers late; and of recent ones, as routes change.
void FlowControl::learn_round_trip(std::size_t bytes, Duration delay) {
  if (bytes == 0) {
    echo_delays_.push_back(delay);
    if (echo_delays_.size() > kEchoesKept) echo_delays_.pop_front();
    round_trip_ = *std::min_element(echo_delays_.begin(), echo_delays_.end());
  }
  round_trip_ = std::min(round_trip_, delay);
  note_round_trip(delay);
}

void FlowControl::note_round_trip(Duration trip) {
  is_local_ = is_local_ || (may_be_local_ && trip <= kLongestLocalTrip);
}

double FlowControl::link_bytes_per_second() const {
  return is_local_ ? HUGE_VAL : bytes_per_second();
}

bool FlowControl::wants_echo(Time now) const { return in_flight_.empty() && now >= next_echo_at_; }

void FlowControl::learn_rate(std::size_t bytes, Duration serving) {
  if (bytes < kLeastBytesToMeasure) return;
  served_bytes_ = served_bytes_ * kFading + static_cast<double>(bytes);
  serving_seconds_ = serving_seconds_ * kFading + std::max(to_seconds(serving), 1e-4);
}

Duration FlowControl::time_to_serve(std::size_t bytes) const {
  return from_seconds(static_cast<double>(bytes) / bytes_per_second());
}

Time FlowControl::free_at(Time now) const {
  if (in_flight_.empty()) return now;
  const auto frames_per_trip = static_cast<std::size_t>(round_trip() / kFrameTime);
  if (in_flight_.size() >= std::min(2 + frames_per_trip, kMaxPacketsInFlight)) return kNever;

  Time acknowledged_at = last_acknowledged_at_;
  for (const InFlight& packet : in_flight_) {
    acknowledged_at =
        std::max(acknowledged_at, packet.sent_at + round_trip()) + time_to_serve(packet.bytes);
    // Overdue: the link is slower than was thought, by an unknown amount.
    if (acknowledged_at + round_trip() / 2 + kFrameTime < now) return kNever;
  }
  return std::max(now, acknowledged_at - round_trip() - kAllowedQueueing);
}

Time FlowControl::stalls_at() const {
  if (in_flight_.empty()) return kNever;
  const InFlight& oldest = in_flight_.front();
  return std::max(oldest.sent_at, last_acknowledged_at_) + kPatience +
         from_seconds(static_cast<double>(oldest.bytes) / kSlowestBytesPerSecond);
}

}  // namespace tendril::server
