// Work on the values of a document that depends on their fields, before they are read.

#pragma once

#include <functional>
#include <string>

#include "sim/src/fields/field.h"

namespace tendril::sim {

// Calls `visit` for each value under `map` that has a field, in maps of its own too. `path` is as
// in "glow.color". What is wrong is skipped, and left for reading to refuse.
using ValueVisit = std::function<void(Node& value, const Field& field, const std::string& path)>;
void for_each_value(Node& map, const Table& table, const ValueVisit& visit);

// Whether there is a `{ random: ... }` anywhere in it.
bool has_dice(const Node& node);

// Replaces each of those with a value. It depends only on these two and on the value's path, so no
// other key or object changes it. Throws InputError.
void roll_dice(Node& map, const Table& table, std::uint64_t seed, const std::string& stream);

// For it and all in it.
void mark_origin(Node& node, Origin origin);

}  // namespace tendril::sim
