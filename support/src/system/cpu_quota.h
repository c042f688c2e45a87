#pragma once

#include <filesystem>

namespace tendril {

// Whole cores of the tightest CPU quota on this process's cgroup and those around it, rounded up; 0
// where there is none. `root` holds proc/ and sys/.
int cores_in_quota(const std::filesystem::path& root = "/");

}  // namespace tendril
