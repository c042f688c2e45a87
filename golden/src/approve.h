#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/src/report/report.h"

namespace tendril::golden {

// Makes a report's new pictures the golden images of the scenes here. Each of `names` is a result's
// name, or its scene, its test or its snapshot; none means all. Returns what was done and what is
// left failing. Throws InputError and EnvironmentError, and then changes nothing.
Report approve(const std::filesystem::path& report_folder, const std::vector<std::string>& names);

}  // namespace tendril::golden
