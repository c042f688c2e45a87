#include "support/src/system/cpu_quota.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/helpers/folders.h"

namespace tendril {
namespace {

int cores_with(const std::string& memberships, const std::map<std::string, std::string>& files) {
  const test::ScratchDir root;
  root.write("proc/self/cgroup", memberships);
  for (const auto& [name, text] : files) root.write("sys/fs/cgroup/" + name, text);
  return cores_in_quota(root.path().string());
}

TEST(CpuQuota, TheTightestAroundTheProcessCounts) {
  const std::string service = "0::/work.slice/bake.service\n";
  EXPECT_EQ(cores_with(service, {{"work.slice/bake.service/cpu.max", "150000 100000\n"}}), 2);
  EXPECT_EQ(cores_with(service, {{"work.slice/bake.service/cpu.max", "800000 100000\n"},
                                 {"work.slice/cpu.max", "300000 100000\n"}}),
            3);
  EXPECT_EQ(cores_with(service, {{"work.slice/bake.service/cpu.max", "max 100000\n"},
                                 {"other.slice/cpu.max", "100000 100000\n"}}),
            0);
  EXPECT_EQ(cores_with("0::/\n", {{"cpu.max", "50000 100000\n"}}), 1);
}

TEST(CpuQuota, SoDoesOneOfTheFirstVersion) {
  for (const std::string folder : {"cpu/", "cpu/docker/1f/"}) {
    EXPECT_EQ(cores_with("5:cpuset:/\n4:cpu,cpuacct:/docker/1f\n",
                         {{folder + "cpu.cfs_quota_us", "400000\n"},
                          {folder + "cpu.cfs_period_us", "100000\n"}}),
              4);
  }
}

}  // namespace
}  // namespace tendril
