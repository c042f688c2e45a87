#pragma once

#include <map>
#include <string>

#include "sim/src/assets/resolver.h"

namespace tendril::sim {

// Paths that a scene takes from SVG files, as in `path: art.svg#river`.
class DrawnPaths {
 public:
  explicit DrawnPaths(const Resolver& files) : files_(files) {}

  // Replaces each such name in `object` with path data. Returns the bytes that it added. Throws
  // InputError.
  std::size_t spell_out(Node& object, const Table& table);

 private:
  const Resolver& files_;
  std::map<std::string, std::string> data_;  // by name
};

}  // namespace tendril::sim
