#pragma once

#include "golden/src/blame/record.h"

namespace tendril::golden {

// Both take the run that made the golden image at `tick`, and one whose picture there differs.

// Whether they prove that a new Tendril is the only cause.
bool is_upgrade(const RecordedRun& then, const RecordedRun& now, std::int64_t tick);

// A line for each object and stage that changed, the likeliest cause first.
std::vector<std::string> blame(const RecordedRun& then, const RecordedRun& now, std::int64_t tick);

}  // namespace tendril::golden
