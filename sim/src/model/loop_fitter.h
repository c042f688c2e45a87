// Fits what moves by the clock to a loop, so that it repeats a whole number of times. The loader
// fits animations; a kind fits its own speeds and rates while it is built, through
// `BuildContext::loop()` and before it copies its settings. Without a loop nothing here changes
// anything.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/src/fields/settings.h"
#include "sim/src/model/loop_notes.h"

namespace tendril::sim {

class LoopFitter {
 public:
  LoopFitter(const LoopWish& wish, std::optional<std::size_t> object, std::vector<LoopNote>& notes)
      : wish_(wish), object_(object), notes_(notes) {}

  bool wanted() const { return wish_.seconds > 0; }
  double seconds() const { return wish_.seconds; }

  // Changes a speed, animated or not, so that in one loop it travels a multiple of `repeat`.
  void fit_speed(Settings& settings, const Key<double>& key, double repeat) const;
  // Likewise inside a group, if that is on.
  void fit_speed(Settings& settings, const Key<Group>& group, const Key<double>& key,
                 double repeat) const;
  // What that would add to the speed, for one that drives several things. `name` is for the note.
  double missing_speed(const Settings& settings, const Key<double>& key, double repeat,
                       const std::string& name) const;
  // For a rate that is no key, or that cannot be animated.
  double fitted_hz(double hz, const std::string& name) const;

  // Adds to a number at all times, and notes it.
  void shift(Settings& settings, const Key<double>& key, double by) const;
  // Notes that this key keeps the object from looping. `why` follows the key's name.
  void refuse(const Settings& settings, const Field& key, const std::string& why) const;

  void fit_animations(Settings& settings) const;

 private:
  double whole(double repeats) const;
  void fit_keys(Track& track, const std::string& name, const Place& place) const;
  void note_repeats(double repeats, const std::string& change) const;
  void note(LoopNote::Outcome outcome, std::string text, const Place& place = {}) const;

  LoopWish wish_;
  std::optional<std::size_t> object_;
  std::vector<LoopNote>& notes_;
};

}  // namespace tendril::sim
