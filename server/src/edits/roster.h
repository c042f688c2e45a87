// Follows the objects that were edited from one version of a scene's file to the next. One with an
// `id` is known by it. One without is called by its place among its kind, which changes when
// another is inserted, so it is known by its values and its neighbours.

#pragma once

#include <tendril/sim/scene.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tendril::server {

// Stands for one object for as long as there are edits.
using ObjectKey = std::uint32_t;

struct Sketch {
  std::string id;
  std::string kind;
  bool is_named = true;
  std::vector<std::uint32_t> traits;  // a hash of each value that the file gives; sorted
};

struct Roster {
  struct Entry {
    Sketch last_seen;
    bool is_present = true;
  };

  // `scene` is the version that was last followed. Throws InputError for an unknown id.
  ObjectKey enrol(const Scene& scene, const std::string& id);
  void follow(const Scene& scene);

  std::vector<Entry> entries;   // by key
  std::vector<Sketch> objects;  // all of the last version's, if an entry has no name
};

}  // namespace tendril::server
