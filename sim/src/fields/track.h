// Numbers as a function of time: constant, keyframed, a sine or noise. A point has two channels, a
// colour four. Everything is worked out from the time alone, so a scene can seek at once.

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tendril::sim {

struct Track {
  enum class Motion { kConstant, kKeys, kSine, kNoise, kSet };
  enum class Ease { kLinear, kSmooth, kStep };

  Motion motion = Motion::kConstant;
  // The channels at each key. A constant has one key, and a sine or noise its two extremes.
  std::vector<std::vector<double>> keys;
  std::vector<double> times_s;  // of the keys; rising
  Ease ease = Ease::kLinear;
  bool loop = false;  // starts again from time 0 at the last key
  double rate_hz = 0;
  double phase_degrees = 0;
  std::uint64_t noise_seed = 0;
  std::int64_t noise_cycles = 0;  // after which it repeats; 0: it never does

  // kSet has one key, which input gave it at `times_s[0]` and may change again.
  double travelled = 0;  // by then, in its first channel

  std::size_t channels() const { return keys.front().size(); }
  double at(double seconds, std::size_t channel) const;
  // The integral from time 0: how far a speed has carried something.
  double travel(double seconds, std::size_t channel) const;
};

}  // namespace tendril::sim
