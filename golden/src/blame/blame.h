#pragma once

#include "golden/src/blame/record.h"

namespace tendril::golden {

// Why the picture at `tick` changed: a line for each object and stage, the likeliest cause first.
// Both records must have that snapshot.
std::vector<std::string> blame(const Record& then, const Record& now, std::int64_t tick);

}  // namespace tendril::golden
