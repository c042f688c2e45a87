// The scenes that groups bring in.

#pragma once

#include <map>
#include <string>

#include "sim/src/assets/resolver.h"

namespace tendril::sim {

// Throws InputError unless it can be a scene of a format that this Tendril reads.
void check_format(const Node& root);

struct Part {
  Node root;
  std::string folder;        // from the scene's, with its slash
  std::uint64_t digest = 0;  // tells a file again, however its name is spelt
};

class Parts {
 public:
  explicit Parts(const Resolver& files) : files_(files) {}

  // The one that a group's `file` names. Each is read once. Throws InputError.
  const Part& open(const Settings& group);
  // Makes the names of files in `object` relative to the scene, wherever they were written.
  void locate_files(Node& object, const Table& table) const;
  // Gives a group what it takes from a part's top level, unless it has its own.
  static void furnish(Node& group, const Part& part);
  // Gives a scene the actions of all that were opened, unless it has its own of those names.
  void add_actions(Node& root) const;

 private:
  const Resolver& files_;
  std::map<std::string, Part> by_name_;
  std::map<const std::string*, const Part*> by_file_;  // as their nodes have it
};

}  // namespace tendril::sim
