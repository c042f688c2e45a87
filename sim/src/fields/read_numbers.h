#pragma once

#include <string>
#include <vector>

#include "sim/src/document/node.h"
#include "sim/src/fields/field.h"
#include "sim/src/fields/track.h"

namespace tendril::sim {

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

// Throws InputError if `entry` of a map is what follows a decimal comma, as in {opacity: 0,5}.
void refuse_decimal_comma(const Node& entry, const std::string& owner);

// The options beside `keys` and `sine`.
const Table& animation_table();

}  // namespace tendril::sim
