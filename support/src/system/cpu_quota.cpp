#include "support/src/system/cpu_quota.h"

#include <fstream>
#include <string>

namespace tendril {
namespace {

// Of version 2 or version 1.
long long cores_of(const std::string& group) {
  long long quota_us = 0;
  long long period_us = 0;
  if (!(std::ifstream(group + "/cpu.max") >> quota_us >> period_us)) {
    std::ifstream(group + "/cpu.cfs_quota_us") >> quota_us;
    std::ifstream(group + "/cpu.cfs_period_us") >> period_us;
  }
  return quota_us > 0 && period_us > 0 ? (quota_us + period_us - 1) / period_us : 0;
}

}  // namespace

int cores_in_quota(const std::string& root) {
  long long least = 0;
  std::ifstream memberships(root + "/proc/self/cgroup");
  // Each is NUMBER:CONTROLLERS:PATH, and that of version 2 names no controllers.
  for (std::string line; std::getline(memberships, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    const std::string controllers = "," + line.substr(first + 1, second - first - 1) + ",";
    if (controllers != ",," && controllers.find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + "/sys/fs/cgroup" + (controllers == ",," ? "" : "/cpu");
    // A container may see only its own group, at the mount itself.
    for (std::string path = line.substr(second + 1);; path.resize(path.rfind('/'))) {
      const long long cores = cores_of(mount + path);
      if (cores > 0 && (least == 0 || cores < least)) least = cores;
      if (path.find('/') == std::string::npos) break;
    }
  }
  return static_cast<int>(least);
}

}  // namespace tendril
