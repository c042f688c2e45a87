#pragma once

#include <filesystem>
#include <vector>

#include "golden/src/report/report_folder.h"

namespace tendril::golden {

// Joins the shards of one run, copying their attachments to `outputs`. Each shard that is missing
// is a failure in the result. Throws InputError for a repeated shard, or one of another run.
Report merge_reports(const std::vector<std::filesystem::path>& folders, const Outputs& outputs);

}  // namespace tendril::golden
