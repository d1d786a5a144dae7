#include "base/cgroup.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

namespace shoal {
namespace {

// A made-up /proc and /sys, in a folder of their own.
class Cgroups : public testing::Test {
protected:
    void SetUp() override {
        std::string pattern = testing::TempDir() + "cgroups-XXXXXX";
        ASSERT_NE(mkdtemp(pattern.data()), nullptr);
        root = pattern;
    }

    void TearDown() override { std::filesystem::remove_all(root); }

    void put(const std::string& file, const std::string& lines) const {
        std::filesystem::create_directories((root / file).parent_path());
        std::ofstream(root / file) << lines << '\n';
    }

    void join_version_2(const std::string& group) const {
        put("proc/self/cgroup", "0::" + group);
        put("proc/self/mountinfo",
            "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
            "30 22 0:26 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate");
    }

    std::filesystem::path root;
};

TEST_F(Cgroups, WithoutThemOrWithoutLimitsThereIsNoLimit) {
    EXPECT_EQ(cgroup_cores(root), std::nullopt);
    join_version_2("/");
    put("sys/fs/cgroup/cpu.max", "max 100000");
    put("sys/fs/cgroup/memory.max", "max");
    EXPECT_EQ(cgroup_cores(root), std::nullopt);
    EXPECT_EQ(cgroup_memory(root), std::nullopt);
}

TEST_F(Cgroups, AQuotaIsRoundedUpToWholeCores) {
    join_version_2("/");
    for (const auto& [quota, cores] : {std::pair{"200000", 2}, {"250000", 3}, {"1000", 1}}) {
        put("sys/fs/cgroup/cpu.max", std::string(quota) + " 100000");
        EXPECT_EQ(cgroup_cores(root), cores);
    }
}

TEST_F(Cgroups, TheLeastLimitAboveTheProcessHolds) {
    join_version_2("/jobs/job:7/task");
    put("sys/fs/cgroup/jobs/cpu.max", "800000 100000");
    put("sys/fs/cgroup/jobs/job:7/cpu.max", "200000 50000");
    put("sys/fs/cgroup/jobs/job:7/task/cpu.max", "max 100000");
    put("sys/fs/cgroup/jobs/job:8/cpu.max", "100000 100000");
    put("sys/fs/cgroup/jobs/memory.max", "5000");
    put("sys/fs/cgroup/jobs/job:7/task/memory.max", "9000");
    EXPECT_EQ(cgroup_cores(root), 4);
    EXPECT_EQ(cgroup_memory(root), 5000U);
}

TEST_F(Cgroups, AContainerOfVersion1SeesOnlyItsOwnPartOfEachHierarchy) {
    put("proc/self/cgroup", "5:cpuset:/other\n4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab/inner\n0::/");
    put("proc/self/mountinfo",
        "31 30 0:27 / /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
        "32 30 0:28 /docker/ab /sys/fs/cgroup/cpu,cpuacct ro master:1 - cgroup cgroup rw,cpu,cpuacct\n"
        "33 30 0:29 /docker/ab /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
        "34 30 0:30 / /sys/fs/cgroup/unified ro - cgroup2 cgroup2 rw");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
    EXPECT_EQ(cgroup_memory(root), 7000U);
    EXPECT_EQ(cgroup_cores(root), std::nullopt);

    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "300000");
    EXPECT_EQ(cgroup_cores(root), 3);

    put("sys/fs/cgroup/cpu,cpuacct/inner/cpu.cfs_quota_us", "200000");
    put("sys/fs/cgroup/cpu,cpuacct/inner/cpu.cfs_period_us", "100000");
    EXPECT_EQ(cgroup_cores(root), 2);
}

}  // namespace
}  // namespace shoal
