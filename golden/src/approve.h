#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/src/report/report.h"

namespace tendril::golden {

// Makes a report's new pictures the golden images of the scenes here, or the expected pictures of
// its `diff`. Each of `names` is a result's name, or its scene, its test or its snapshot; none
// means all. With `remove_missing`, expected pictures that had no actual one are removed. Returns
// what was done and what is left failing. Throws InputError and EnvironmentError, and then changes
// nothing.
Report approve(const std::filesystem::path& report_folder, const std::vector<std::string>& names,
               bool remove_missing = false);

}  // namespace tendril::golden
