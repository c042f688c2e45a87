// An object without an id is called by its place among its kind, so adding or removing one renames
// those after it. This finds them again.

#pragma once

#include <set>

#include "golden/src/blame/record.h"

namespace tendril::golden {

struct Renumbering {
  RecordedRun then;  // with that one snapshot, and its objects under today's ids
  // Today's ids of those that were renumbered, or whose group was, and are otherwise the same.
  std::set<std::string> untouched;
};

Renumbering follow_renumbering(const RecordedRun& then, const RecordedRun& now, std::int64_t tick);

}  // namespace tendril::golden
