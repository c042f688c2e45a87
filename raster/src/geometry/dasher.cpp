#include "raster/src/geometry/dasher.h"

#include <numeric>

#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

void place_between(const Station& from, const Station& to, double t, Station& cut) {
  const Point heading = mix(from.heading, to.heading, t);
  cut.at = mix(from.at, to.at, t);
  cut.heading = heading / length(heading);
  cut.step = Step::kAlong;
}

}  // namespace

void Dasher::set_up(std::span<const double> pattern, double offset) {
  pattern_ = pattern;
  pattern_ends_.resize(pattern.size());
  std::partial_sum(pattern.begin(), pattern.end(), pattern_ends_.begin());
  offset_ = offset;
  dash_count_ = 0;
}

void Dasher::seek(double distance) {
  const double period = pattern_ends_.back();
  double phase = std::fmod(distance, period);
  if (phase < 0) phase += period;
  // The first entry that has some left, or is a dot just here.
  index_ = std::ranges::lower_bound(pattern_ends_, phase) - pattern_ends_.begin();
  remaining_ = pattern_ends_[index_] - phase;
  if (remaining_ == 0 && pattern_[index_] > 0) {
    index_ = (index_ + 1) % pattern_.size();
    remaining_ = pattern_[index_];
  }
}

void Dasher::stroke(std::span<const Station> stations, bool closed, Stroker& stroker) {
  double visible_length = 0;
  for (const Station& station : stations) {
    if (station.step == Step::kAlong) visible_length += station.step_length;
  }
  dash_count_ += visible_length / pattern_ends_.back() * static_cast<double>(pattern_.size()) / 2;
  check_vertex_count(4 * dash_count_);

  seek(offset_);
  dash_.clear();
  first_dash_.clear();
  holding_first_ = closed && on();
  if (on()) dash_.push_back(stations.front());
  // A closed spine ends with the corner at its start, which only a dash that runs on may turn.
  const std::size_t count = stations.size() - (closed ? 1 : 0);
  for (std::size_t i = 1; i < count; ++i) follow(stations[i - 1], stations[i], stroker);

  if (holding_first_) return stroker.stroke(stations, /*closed=*/true);
  if (!first_dash_.empty()) {
    first_dash_.front() = stations.back();
    dash_.append(first_dash_.begin(), first_dash_.end());
  }
  end_dash(stroker);
}

void Dasher::follow(const Station& from, const Station& to, Stroker& stroker) {
  if (to.step == Step::kOutOfView && to.step_length > remaining_) {
    end_dash(stroker);
    const double phase = pattern_ends_[index_] - remaining_;
    seek(phase + std::fmod(to.step_length, pattern_ends_.back()));
    if (on()) dash_.push_back(to);
    return;
  }
  double done = 0;
  double last_station = 0;
  // A dash that ends just at a corner does not turn it, and nor does one that starts there.
  while (to.step_length > 0 && done + remaining_ <= to.step_length) {
    if (!on() && done + remaining_ == to.step_length) break;
    done += remaining_;
    place_between(from, to, done / to.step_length, dash_.extend());
    dash_.back().step_length = done - last_station;
    last_station = done;
    if (on()) end_dash(stroker);
    if (++index_ == pattern_.size()) index_ = 0;
    remaining_ = pattern_[index_];
  }
  remaining_ = std::max(0.0, remaining_ - (to.step_length - done));
  if (on()) {
    dash_.extend() = to;
    dash_.back().step_length = to.step_length - last_station;
  }
}

void Dasher::end_dash(Stroker& stroker) {
  if (holding_first_) {
    first_dash_.append(dash_.begin(), dash_.end());  // a swap would make both keep growing
    holding_first_ = false;
  } else if (!dash_.empty()) {
    stroker.stroke(dash_, /*closed=*/false);
  }
  dash_.clear();
}

}  // namespace tendril::raster
