// What `test`, `diff` and `report` share.

#pragma once

#include <string>
#include <string_view>

#include "cli/src/command.h"
#include "golden/src/report/report_folder.h"

namespace tendril::cli {

Flag report_flag(golden::Outputs& outputs);
Flag junit_flag(golden::Outputs& outputs);
Flag shard_flag(golden::Shard& shard);
Flag remove_missing_flag(bool& remove_missing);

// After a space, and quoted if a shell needs it.
std::string argument(std::string_view word);

// Writes the outputs and prints the summary, ending with `next`: lines that say what to type. An
// error among the results is bad input, and is printed as a message too.
Outcome conclude(const golden::Report& report, const golden::Outputs& outputs,
                 const std::string& next);

}  // namespace tendril::cli
