// What `--set`, and a group's `set`, lay over a document.

#pragma once

#include <string>
#include <vector>

#include "sim/src/document/node.h"

namespace tendril::sim {

struct Override {
  std::string target;  // an id, which may have wildcards, or "scene"
  std::vector<std::string> keys;
  Node value;
  Place place;

  bool is_wild() const { return target.find('*') != std::string::npos; }
  // The value is checked later, with the rest. Throws InputError.
  void apply(Node& object) const;
};

// A value as it is typed after a flag, which messages call `source`. Throws InputError.
Node read_flag_value(const std::string& value, const std::string& source);

// Of PATH=VALUE. Throws InputError.
Override read_flag(const std::string& setting);

// Those with wildcards first, so that the others make exceptions to them. `depth` counts the groups
// around the one whose `set` it is. Throws InputError.
std::vector<Override> read_set(const Node& set, int depth);

}  // namespace tendril::sim
