// Who changed what, gesture by gesture. The unsaved edits are what is left when the gestures that
// have not been undone are laid one over another, so anybody's can be taken out from under the
// rest.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "authoring/src/edit/literal.h"
#include "server/src/edits/roster.h"

namespace tendril::server {

// Whether a dotted path is `outer` or lies inside it.
bool lies_within(const std::string& path, const std::string& outer);

struct Edit {
  ObjectKey object = 0;
  std::string field;  // "glow.pulse"
  std::string part;   // within its value: "2", "sine.0", or the number of a path's point
  std::optional<sim::Literal> value;  // empty: takes away the edits here and inside
  std::uint64_t file_version = 0;
  // How many items the list that holds the field had, and how many parts its value. With other
  // counts, the same numbers may mean other things.
  std::size_t sibling_count = 0;
  std::size_t part_count = 0;

  std::string key() const { return part.empty() ? field : field + "." + part; }
  bool covers(const Edit& other) const {
    return object == other.object && lies_within(other.key(), key());
  }
  Edit taken_away() const { return {object, field, part}; }
};

struct Author {
  std::string person;
  std::uint64_t gesture = 0;  // changes that share one, other than 0, are undone together
};

struct Gesture {
  std::string person;  // empty: it is too old to be undone
  std::vector<Edit> edits;
  std::uint64_t undone_as = 0;  // rises with each undo; 0 if it stands
  std::uint64_t open_as = 0;    // the author's number for it, while more may join it
};

struct History {
  // Tells whether someone may undo the gestures of that other person.
  using MayAdopt = std::function<bool(const std::string& person)>;

  // In the order in which they apply.
  std::vector<Edit> edits() const;

  // Throws InputError, and changes nothing, past the limit on unsaved edits.
  void add(const Author& author, const std::vector<Edit>& changes);

  bool can_undo(const std::string& person, const MayAdopt& may_adopt) const;
  bool can_redo(const std::string& person) const;
  void undo(const std::string& person, const MayAdopt& may_adopt);
  void redo(const std::string& person);

  std::vector<Gesture> gestures;
  // What was inside groups that were switched off, for when they are switched on again.
  std::vector<Edit> shelf;
};

}  // namespace tendril::server
