#pragma once

#include <span>
#include <vector>

#include "raster/src/geometry/spine.h"
#include "raster/src/geometry/stroker.h"

namespace tendril::raster {

// Cuts a spine into dashes and strokes each. A step out of view only moves the pattern on, so a
// line costs what can be seen of it.
class Dasher {
 public:
  // `pattern` has an even count and a positive sum, and outlives the strokes.
  void set_up(std::span<const double> pattern, double offset);

  void stroke(std::span<const Station> stations, bool closed, Stroker& stroker);

 private:
  bool on() const { return index_ % 2 == 0; }
  void seek(double distance);
  void follow(const Station& from, const Station& to, Stroker& stroker);
  void end_dash(Stroker& stroker);

  std::span<const double> pattern_;
  std::vector<double> pattern_ends_;  // running sums
  double offset_ = 0;
  double dash_count_ = 0;

  std::size_t index_ = 0;
  double remaining_ = 0;  // of pattern_[index_]
  PlainVector<Station> dash_;
  // On a closed path, the first dash waits here, as the last may run on into it.
  bool holding_first_ = false;
  PlainVector<Station> first_dash_;
};

}  // namespace tendril::raster
