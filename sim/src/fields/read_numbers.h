#pragma once

#include <string>
#include <vector>

#include "sim/src/document/node.h"
#include "sim/src/fields/field.h"
#include "sim/src/fields/track.h"

namespace tendril::sim {

inline constexpr Option<Track::Ease> kEases[] = {{"linear", Track::Ease::kLinear},
                                                 {"smooth", Track::Ease::kSmooth},
                                                 {"step", Track::Ease::kStep}};

// What stands in place of a value that is animated.
inline constexpr struct AnimationKeys {
  static constexpr std::string_view kNoun = "an animation";
  Key<Node> keys = Field("keys", "", "Values by time in seconds: `{0: 10, 1.5: 40}`.");
  Choice<kEases> ease = Field("ease", "linear", "How it goes from one key to the next.");
  Key<bool> loop = Field("loop", "false", "Start again from time 0 at the last key.");
  Key<Node> sine = Field("sine", "", "Two values to swing between, starting halfway: `[10, 40]`.");
  Key<Node> noise = Field("noise", "", "Two values to wander between, never the same way twice.");
  Key<double> rate = Field("rate", "0.5", "Of the sine; noise swings about as often.")
                         .in("Hz", 0, 1000)
                         .constant();
  Key<double> phase =
      Field("phase", "0", "90 starts a sine at the second value.").in("degrees").constant();
} kAnimation;

// A field that is being read, and whose it is.
struct Subject {
  const Field& field;
  const std::string& owner;

  // Throws InputError: `OWNER: "FIELD" COMPLAINT`.
  [[noreturn]] void fail(const Node& node, const std::string& complaint) const;
  // Likewise: `... must be WANTED, not WHAT IT IS`.
  [[noreturn]] void expected(const Node& node, const std::string& wanted) const;
};

// Reads a number, a colour, a point or a list. The whole or any of its items may be animated.
std::vector<Track> read_tracks(const Node& node, const Subject& subject);

// Whether a gradient is written as {0: black, 0.8: red, 1: white}. Each colour may be animated.
bool is_stops(const Node& node);
void read_stops(Value& value, const Node& map, const Subject& subject);

// Throws InputError if `entry` of a map is what follows a decimal comma, as in {opacity: 0,5}.
void refuse_decimal_comma(const Node& entry, const std::string& owner);

}  // namespace tendril::sim
