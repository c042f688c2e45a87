#pragma once

#include <string>

namespace tendril {

// Whole cores of the tightest CPU quota on this process's cgroup and those around it, rounded up; 0
// where there is none. `root` is put before /proc and /sys.
int cores_in_quota(const std::string& root = "");

}  // namespace tendril
