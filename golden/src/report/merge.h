#pragma once

#include <filesystem>
#include <vector>

#include "golden/src/report/attachments.h"

namespace tendril::golden {

// Joins the shards of one run, copying their attachments. Each shard that is missing is a failure
// in the result. Throws InputError for a repeated shard, or one of another run.
Report merge_reports(const std::vector<std::filesystem::path>& folders, const Attachments& into);

}  // namespace tendril::golden
