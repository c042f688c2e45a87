// When and where particles are born. The nth is born as the integral of the rate passes n, and all
// about it comes from a stream of its own, so a frame needs no earlier one.

#pragma once

#include <functional>

#include "sim/src/model/build_context.h"

namespace tendril::sim {

// One number, or [least, most].
struct Between {
  explicit Between(const Numbers& range) : least(range.front()), span(range.back() - least) {}
  double at(double share) const { return least + span * share; }

  double least;
  double span;
};

struct Birth {
  double age_s = 0;
  double life_s = 0;
  Point at;
  Point velocity;
  Random random;  // for whatever else is its own
};

class Emitter {
 public:
  // Throws InputError.
  Emitter(Settings& settings, BuildContext& build);

  std::optional<ObjectIndex> source() const { return source_; }
  // How many ticks of that object's past it needs.
  static std::size_t ticks_to_remember(const Settings& settings);
  static std::size_t likely_count(const Settings& now);

  // Those that are alive, the oldest first. `trail` is where a source that is an object has been at
  // each tick, from this one back.
  void for_each_alive(const ObjectAtTick& now, std::span<const Point> trail,
                      const std::function<void(Birth&)>& visit) const;

 private:
  struct Moment;

  Moment moment_at(const ObjectAtTick& now, double seconds) const;
  Birth bear(const Moment& before, const Moment& after, double share, Random random) const;
  Point along_path(double share) const;

  std::uint64_t seed_;
  std::optional<ObjectIndex> source_;
  std::vector<std::pair<Point, Point>> segments_;  // of the path
  Numbers lengths_px_;                             // up to the end of each
  double loop_s_ = 0;
  std::int64_t births_in_loop_ = 0;
  double rate_factor_ = 1;  // makes that a whole number
};

}  // namespace tendril::sim
