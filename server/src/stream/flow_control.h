// Decides when a viewer may be sent more. The kernel would buffer megabytes, which is many seconds
// of a slow link, so a packet goes only when it would find the link free. The link's rate and its
// round trip are learnt from acknowledgements, and include the viewer's time to draw.

#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "server/src/clock.h"

namespace tendril::server {

class FlowControl {
 public:
  // Returns the packet's serial number.
  std::uint32_t sent(std::size_t bytes, Time now);
  // Acknowledges that packet and all before it. False if it was never sent.
  bool acknowledge(std::uint32_t serial, Time now);

  // When the next packet may go; kNever until something is acknowledged.
  Time free_at(Time now) const;
  // When to give up on the viewer, unless something is acknowledged.
  Time stalls_at() const;

  double bytes_per_second() const { return served_bytes_ / serving_seconds_; }
  Duration round_trip() const { return measured_ ? round_trip_ : Duration{}; }

 private:
  struct InFlight {
    std::uint32_t serial;
    std::size_t bytes;
    Time sent_at;
  };

  void learn_rate(std::size_t bytes, Duration serving);
  Duration time_to_serve(std::size_t bytes) const;

  std::deque<InFlight> in_flight_;
  std::uint32_t last_serial_ = 0;
  Time last_acknowledged_at_;
  bool measured_ = false;
  Duration round_trip_ = Duration::max();  // the least seen
  // Fading sums, which start as a guess that the first real picture outweighs.
  double served_bytes_ = 4'000;
  double serving_seconds_ = 0.002;
};

}  // namespace tendril::server
