#include "sim/src/model/loop_fitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tendril::sim {
namespace {

using enum LoopNote::Outcome;

// What would have to go more than eight times as fast to repeat once may stand still.
constexpr double kFewestRepeats = 1.0 / 8;
constexpr double kRoundingRepeats = 1e-9;

std::string change_of(std::string_view name, double from, double to, std::string_view unit) {
  return fmt::format("{}: {:.5g} -> {:.5g} {}", name, from, to, unit);
}

void add_to(Settings& settings, const Key<double>& key, double by) {
  if (by == 0) return;
  settings.change(key, [by](Value& value) {
    for (std::vector<double>& channels : value.tracks.front().keys) channels.front() += by;
  });
}

}  // namespace

double LoopFitter::whole(double repeats) const {
  const double least = wish_.may_stop ? kFewestRepeats : kRoundingRepeats;
  if (std::abs(repeats) < least) return 0;
  return std::copysign(std::max(1.0, std::round(std::abs(repeats))), repeats);
}

void LoopFitter::note(LoopNote::Outcome outcome, std::string text, const Place& place) const {
  notes_.push_back({object_, outcome, place, std::move(text)});
}

void LoopFitter::note_repeats(double repeats, const std::string& change) const {
  if (std::abs(repeats) < kRoundingRepeats) return;
  if (whole(repeats) == 0) {
    note(kStopped, fmt::format("{}; it stands still, as one repeat takes {:.4g} s", change,
                               seconds() / std::abs(repeats)));
  } else {
    note(std::abs(whole(repeats) - repeats) < kRoundingRepeats ? kKept : kChanged, change);
  }
}

double LoopFitter::missing_speed(const Settings& settings, const Key<double>& key, double repeat,
                                 const std::string& name) const {
  if (!wanted() || repeat <= 0) return 0;
  const double mean = settings.at(seconds()).travel(key) / seconds();
  const double repeats = mean * seconds() / repeat;
  const double fitted = whole(repeats) * repeat / seconds();
  note_repeats(repeats, change_of(name, mean, fitted, key.unit) +
                            (settings.animated(key) ? " on average" : ""));
  return fitted - mean;
}

void LoopFitter::fit_speed(Settings& settings, const Key<double>& key, double repeat) const {
  add_to(settings, key, missing_speed(settings, key, repeat, std::string(key.name)));
}

void LoopFitter::fit_speed(Settings& settings, const Key<Group>& group, const Key<double>& key,
                           double repeat) const {
  if (!wanted() || !settings.offers(group)) return;
  settings.change(group, [&](Value& value) {
    Settings& inner = value.groups.front();
    add_to(inner, key,
           missing_speed(inner, key, repeat, fmt::format("{}.{}", group.name, key.name)));
  });
}

double LoopFitter::fitted_hz(double hz, const std::string& name) const {
  if (!wanted()) return hz;
  const double fitted = whole(hz * seconds()) / seconds();
  note_repeats(hz * seconds(), change_of(name, hz, fitted, "Hz"));
  return fitted;
}

void LoopFitter::shift(Settings& settings, const Key<double>& key, double by) const {
  if (std::abs(by) < kRoundingRepeats) return;
  note(kChanged, change_of(key.name, settings.get(key), settings.get(key) + by, key.unit));
  add_to(settings, key, by);
}

void LoopFitter::refuse(const Settings& settings, const Field& key, const std::string& why) const {
  if (wanted()) note(kRefused, fmt::format(R"("{}" {})", key.name, why), settings.place(key));
}

void LoopFitter::fit_keys(Track& track, const std::string& name, const Place& place) const {
  if (std::ranges::count(track.keys, track.keys.front()) == std::ssize(track.keys)) return;
  if (!track.loop && track.keys.back() != track.keys.front()) {
    note(kRefused,
         fmt::format(R"("{}" does not end where it began; give its keys loop: true)", name), place);
    return;
  }
  // What plays once and comes back does so once in each loop.
  if (!track.loop && track.times_s.back() < seconds()) {
    track.times_s.push_back(seconds());
    track.keys.push_back(track.keys.back());
  }
  track.loop = true;
  const double lap_s = track.times_s.back();
  const double laps = whole(seconds() / lap_s);
  if (laps == 0) {
    note_repeats(seconds() / lap_s, name);
    track.keys.assign(track.keys.size(), std::vector(track.keys.front()));
    return;
  }
  note_repeats(seconds() / lap_s, change_of(name + ".keys", lap_s, seconds() / laps, "s"));
  for (double& time_s : track.times_s) time_s = time_s / lap_s * (seconds() / laps);
}

void LoopFitter::fit_animations(Settings& settings) const {
  if (!wanted()) return;
  settings.change_animations([&](Track& track, const std::string& name, const Place& place) {
    if (track.motion == Track::Motion::kKeys) return fit_keys(track, name, place);
    track.rate_hz = fitted_hz(track.rate_hz, name + ".rate");
    track.noise_cycles = std::llround(track.rate_hz * seconds());
  });
}

}  // namespace tendril::sim
