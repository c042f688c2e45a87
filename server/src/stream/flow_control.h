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
  // A link that `may_be_local` is taken to be, once its round trip has been seen to be short.
  explicit FlowControl(std::uint32_t packets_sent = 0, bool may_be_local = false)
      : last_serial_(packets_sent), may_be_local_(may_be_local) {}

  // Returns the packet's serial number.
  std::uint32_t sent(std::size_t bytes, Time now);
  // Acknowledges that packet and all before it. False if it was never sent.
  bool acknowledge(std::uint32_t serial, Time now);

  // Of a round trip that was timed some other way.
  void note_round_trip(Duration trip);

  // Whether to send an empty packet first. Only on an idle link does one tell the bare round trip.
  bool wants_echo(Time now) const;
  // When the next packet may go; kNever until something is acknowledged.
  Time free_at(Time now) const;
  // When to give up on the viewer, unless something is acknowledged.
  Time stalls_at() const;

  // What the link itself can carry. Within one machine that is no limit: a late acknowledgement
  // there means a busy processor, which fewer pictures help and coarser ones do not.
  double link_bytes_per_second() const;
  Duration round_trip() const { return round_trip_; }

 private:
  struct InFlight {
    std::uint32_t serial;
    std::size_t bytes;
    Time sent_at;
  };

  double bytes_per_second() const { return served_bytes_ / serving_seconds_; }
  void learn_round_trip(std::size_t bytes, Duration delay);
  void learn_rate(std::size_t bytes, Duration serving);
  Duration time_to_serve(std::size_t bytes) const;

  std::deque<InFlight> in_flight_;
  std::uint32_t last_serial_;
  bool may_be_local_;
  bool is_local_ = false;
  Time last_acknowledged_at_;
  Time next_echo_at_;
  std::deque<Duration> echo_delays_;  // the last few
  Duration round_trip_{};
  // Fading sums, which start as a guess that the first real picture outweighs.
  double served_bytes_ = 4'000;
  double serving_seconds_ = 0.002;
};

}  // namespace tendril::server
