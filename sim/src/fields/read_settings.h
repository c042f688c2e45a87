#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/src/document/node.h"
#include "sim/src/fields/settings.h"

namespace tendril::sim {

std::optional<bool> as_boolean(const Node& node);

// Checks a map against a table. Throws InputError, naming `owner` if it is not empty.
Settings read_settings(const Node& map, const Table& table, const std::string& owner);

std::shared_ptr<const Value> read_default(const Field& field);

}  // namespace tendril::sim
