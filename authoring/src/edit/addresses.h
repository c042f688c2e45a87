// Where in which file a change to an object belongs.

#pragma once

#include <tendril/sim/scene.h>

#include <optional>
#include <string>
#include <vector>

namespace tendril::sim {

struct Address {
  std::string file;
  std::vector<std::string> keys;  // that lead to the object's map, or to a group's `set`
  std::string id_in_set;          // for the latter

  auto operator<=>(const Address&) const = default;
};

// In the scene's own file, where it changes that object alone. Throws InputError.
Address address_of(const Scene& scene, const std::string& id);

// Where an object of a part, or of what is copied, is written for all its uses. Empty for others.
std::optional<Address> shared_address_of(const Scene& scene, const std::string& id);

}  // namespace tendril::sim
