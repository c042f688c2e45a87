// The objects of a document, with their ids, before their keys are read.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/src/model/kind.h"

namespace tendril::sim {

struct ObjectDraft {
  std::string id;  // with those of its groups
  const Kind* kind = nullptr;
  Node* keys = nullptr;  // in the document
  // These are as in a SceneObject.
  std::uint64_t seed = 0;
  std::string stream;
  std::optional<ObjectIndex> group;
  std::size_t position = 0;
  ObjectIndex end = 0;
};

// Names the objects of one list, in turn.
class Namer {
 public:
  // For a scene's own.
  Namer(const Node& root, Kinds kinds);

  // What the next one is called, as its keys now stand. Throws InputError.
  ObjectDraft draft(Node& object) const;
  void move_past(const ObjectDraft& object) { ++counts_[object.kind]; }
  Namer inside(const ObjectDraft& group) const;

  std::uint64_t seed() const { return seed_; }

 private:
  Kinds kinds_;
  std::string prefix_;
  std::uint64_t seed_ = 1;
  std::size_t stream_from_ = 0;  // the part of an id before this does not key its stream
  std::map<const Kind*, int> counts_;
};

// The `objects` of a scene or a group; null if it has none. Throws InputError.
Node* objects_in(Node& holder);

[[noreturn]] void refuse_more_objects(const Node& object);

// In drawing order, each group before what is in it. Throws InputError.
std::vector<ObjectDraft> drafts_of(Node& root, Kinds kinds);

// A group's keys without those that hold other objects' keys.
Node own_keys_of(const Node& group);

}  // namespace tendril::sim
