#include "sim/src/fields/track.h"

#include <algorithm>
#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "support/src/portable_math.h"
#include "support/src/random.h"

namespace tendril::sim {
namespace {

using Ease = Track::Ease;

double eased(Ease ease, double t) {
  if (ease == Ease::kStep) return 0;
  return ease == Ease::kLinear ? t : smoothstep(t);
}

double eased_integral(Ease ease, double t) {
  if (ease == Ease::kStep) return 0;
  return ease == Ease::kLinear ? t * t / 2 : t * t * t * (1 - t / 2);
}

double sine_angle(const Track& track, double seconds) {
  return portable::kTau * std::fmod(seconds * track.rate_hz + track.phase_degrees / 360, 1.0);
}

// Noise eases from knot to knot, two to a cycle, between -1 and 1. Each knot is the difference of
// two neighbouring random heights, so the sum of any run of knots is that of its ends, and the
// integral costs no more than the value.
class Noise {
 public:
  Noise(const Track& track, double seconds) {
    const double knots =
        2 * (seconds * track.rate_hz + track.phase_degrees / 360) + Random(track.noise_seed).unit();
    share_ = knots - std::floor(knots);
    const std::int64_t period = 2 * track.noise_cycles;
    auto knot = static_cast<std::int64_t>(std::floor(knots));
    for (double& height : heights_) {
      const std::int64_t index = period > 0 ? (knot % period + period) % period : knot;
      Random stream(track.noise_seed + 1 + static_cast<std::uint64_t>(index));
      height = eased(Ease::kSmooth, stream.unit());  // more often near the extremes
      ++knot;
    }
  }

  double value() const { return from() + (to() - from()) * eased(Ease::kSmooth, share_); }
  // Over knots, give or take a constant.
  double integral() const {
    return (heights_[0] + heights_[1]) / 2 + from() * share_ +
           (to() - from()) * eased_integral(Ease::kSmooth, share_);
  }

 private:
  double from() const { return heights_[1] - heights_[0]; }
  double to() const { return heights_[2] - heights_[1]; }

  double heights_[3]{};
  double share_ = 0;
};

bool loops(const Track& track) { return track.loop && track.times_s.back() > 0; }

double travel_once(const Track& track, double seconds, std::size_t channel) {
  const std::vector<double>& times = track.times_s;
  double sum = track.keys.front()[channel] * std::min(seconds, times.front());
  for (std::size_t i = 0; i + 1 < times.size() && times[i] < seconds; ++i) {
    const double span = times[i + 1] - times[i];
    const double t = std::min(1.0, (seconds - times[i]) / span);
    const double from = track.keys[i][channel];
    sum += span * (from * t + (track.keys[i + 1][channel] - from) * eased_integral(track.ease, t));
  }
  return sum + track.keys.back()[channel] * std::max(0.0, seconds - times.back());
}

}  // namespace

double Track::at(double seconds, std::size_t channel) const {
  const double first = keys.front()[channel];
  const double last = keys.back()[channel];
  if (motion == Motion::kConstant || motion == Motion::kSet) return first;
  if (motion == Motion::kSine) {
    return first + (last - first) * (1 + portable::sin(sine_angle(*this, seconds))) / 2;
  }
  if (motion == Motion::kNoise) {
    return first + (last - first) * (1 + Noise(*this, seconds).value()) / 2;
  }
  if (loops(*this)) seconds = std::fmod(seconds, times_s.back());
  const auto next = static_cast<std::size_t>(
      std::upper_bound(times_s.begin(), times_s.end(), seconds) - times_s.begin());
  if (next == 0) return first;
  if (next == keys.size()) return last;
  const double t = (seconds - times_s[next - 1]) / (times_s[next] - times_s[next - 1]);
  const double from = keys[next - 1][channel];
  return from + (keys[next][channel] - from) * eased(ease, t);
}

double Track::travel(double seconds, std::size_t channel) const {
  if (motion == Motion::kSet) {
    // A trigger may have put the clock back.
    if (seconds < times_s.front()) return travelled * seconds / times_s.front();
    return travelled + keys.front()[channel] * (seconds - times_s.front());
  }
  if (motion == Motion::kKeys) {
    if (!loops(*this)) return travel_once(*this, seconds, channel);
    const double rest_s = std::fmod(seconds, times_s.back());
    const double laps = std::round((seconds - rest_s) / times_s.back());
    return laps * travel_once(*this, times_s.back(), channel) + travel_once(*this, rest_s, channel);
  }
  if (motion == Motion::kConstant || rate_hz < 1e-9) return at(0, channel) * seconds;
  const double amplitude = (keys.back()[channel] - keys.front()[channel]) / 2;
  const double swing =
      motion == Motion::kNoise
          ? portable::kPi * (Noise(*this, seconds).integral() - Noise(*this, 0).integral())
          : portable::cos(sine_angle(*this, 0)) - portable::cos(sine_angle(*this, seconds));
  return (keys.front()[channel] + amplitude) * seconds +
         amplitude * swing / (portable::kTau * rate_hz);
}

}  // namespace tendril::sim
