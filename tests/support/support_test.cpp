#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <tendril/error.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "support/src/portable_math.h"
#include "support/src/random.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"
#include "support/src/system/thread_pool.h"
#include "tests/helpers/folders.h"

namespace tendril {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(PortableMath, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double x = random.between(-200, 200);
    const double y = random.between(0, 200);
    ASSERT_NEAR(portable::sin(x), std::sin(x), 1e-15);
    ASSERT_NEAR(portable::cos(x), std::cos(x), 1e-15);
    ASSERT_NEAR(portable::atan2(x, y - 100), std::atan2(x, y - 100), 2e-15);
    ASSERT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-13);
    ASSERT_NEAR(portable::log(y), std::log(y), 4e-15);
  }
}

TEST(PortableMath, EdgeCases) {
  EXPECT_EQ(portable::sin(0), 0);
  EXPECT_EQ(portable::cos(0), 1);
  EXPECT_EQ(portable::atan2(0, -1), portable::kPi);
  EXPECT_EQ(portable::pow(0, 2), 0);
  EXPECT_LE(std::abs(portable::sin(1e300)), 1);
  EXPECT_TRUE(std::isnan(portable::cos(INFINITY)));
}

TEST(ThreadPool, RunsEachTaskOnceInEveryRound) {
  ThreadPool pool(3);
  for (int count = 0; count < 200; ++count) {
    std::vector<int> runs(count);
    pool.run(count, [&](int index, int /*worker*/) { ++runs[index]; });
    ASSERT_THAT(runs, testing::Each(1));
  }
}

TEST(ThreadPool, PassesOnAnExceptionAndGoesOnWorking) {
  ThreadPool pool(3);
  const auto fail_at_seven = [](int index, int /*worker*/) {
    if (index == 7) throw InputError("seven");
  };
  EXPECT_THROW(pool.run(50, fail_at_seven), InputError);
  std::atomic<int> runs = 0;
  pool.run(50, [&](int /*index*/, int /*worker*/) { ++runs; });
  EXPECT_EQ(runs, 50);
}

TEST(Files, ReadingNamesTheCause) {
  const test::ScratchDir dir;
  dir.write("Art/Rope.png", "12345");
  ASSERT_EQ(mkfifo((dir / "pipe").c_str(), 0600), 0);
  const auto refusal = [&](const char* name, const char* cause) {
    EXPECT_THAT([&] { read_file(dir / name, 4); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refusal("nothing.png", "no such file");
  refusal("art/rope.png", "Art/Rope.png");
  refusal("Art", "folder");
  refusal("pipe", "not a regular file");
  refusal("Art/Rope.png", "limit");
}

TEST(Files, WritingKeepsLinksAndPermissionsAndLeavesNoDraft) {
  namespace fs = std::filesystem;
  const test::ScratchDir dir;
  fs::permissions(dir.write("real", "old"), fs::perms::owner_all);
  fs::create_symlink("real", dir / "link");
  write_file_atomically(dir / "link", "new");
  EXPECT_EQ(read_file(dir / "real", 10), "new");
  EXPECT_EQ(fs::status(dir / "real").permissions(), fs::perms::owner_all);
  EXPECT_EQ(std::distance(fs::directory_iterator(dir.path()), {}), 2);
  EXPECT_THROW(write_file_atomically(dir / "real/below", ""), EnvironmentError);
}

TEST(Files, WritingKeepsTheOwner) {
  const test::ScratchDir dir;
  const std::filesystem::path file = dir.write("theirs", "old");
  if (chown(file.c_str(), 1234, 5678) != 0) GTEST_SKIP() << "only root can give a file away";
  write_file_atomically(file, "new");
  struct stat status{};
  ASSERT_EQ(stat(file.c_str(), &status), 0);
  EXPECT_EQ(status.st_uid, 1234U);
  EXPECT_EQ(status.st_gid, 5678U);
}

TEST(Files, AReadOnlyFileIsNotReplacedEvenByRoot) {
  const test::ScratchDir dir;
  const std::filesystem::path file = dir.write("locked", "old");
  ASSERT_EQ(chmod(file.c_str(), 0444), 0);
  EXPECT_THAT([&] { write_file_atomically(file, "new"); },
              ThrowsMessage<EnvironmentError>(HasSubstr("read-only")));
  EXPECT_EQ(read_file(file, 10), "old");
}

TEST(Files, AnInputIsNotReplacedHoweverItIsSpelt) {
  namespace fs = std::filesystem;
  const test::ScratchDir dir;
  const fs::path input = dir.write("art/in/rope", "old");
  fs::create_symlink("art/in/rope", dir / "soft");
  fs::create_symlink("art/in", dir / "folder");
  fs::create_hard_link(input, dir / "hard");
  {
    const InputGuard guard;
    read_file(input, 10);
    for (const char* name : {"art/in/rope", "soft", "hard", "folder/rope", "folder/../in/./rope",
                             "new/../soft", "new/../folder/../in/rope"}) {
      EXPECT_THAT([&] { write_file_atomically(dir / name, "new"); },
                  ThrowsMessage<InputError>(HasSubstr("art/in/rope: error")))
          << name;
    }
    EXPECT_FALSE(fs::exists(dir / "new"));
    EXPECT_EQ(read_earlier_output(dir.write("out", "old"), 10), "old");
    write_file_atomically(dir / "out", "new");
  }
  write_file_atomically(input, "new");
}

TEST(Files, AKilledWriterLeavesNothingForGood) {
  const test::ScratchDir dir;
  const auto entries = [&] {
    return std::distance(std::filesystem::directory_iterator(dir.path()), {});
  };
  const auto die_while_writing = [&] {
    // With so few descriptors most drafts need names, as on a file system without unnamed files.
    const rlimit few{32, 32};
    setrlimit(RLIMIT_NOFILE, &few);
    FileBatch batch;
    for (int i = 0; i < 100; ++i) batch.add(dir / std::to_string(i), "new");
    raise(SIGKILL);
  };
  EXPECT_EXIT(die_while_writing(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_GT(entries(), 50);

  FileBatch living;
  living.add(dir / "next", "new");
  dir.write(".tendril-999999999-0@0.tmp", "of a writer on another machine");
  remove_abandoned_drafts(dir.path());
  living.commit();
  EXPECT_EQ(entries(), 2);
}

TEST(Files, ABatchReplacesAllOrNone) {
  const test::ScratchDir dir;
  const auto write_both = [&](const char* second) {
    FileBatch batch;
    batch.add(dir / "first", "new");
    batch.add(dir / second, "new");
    batch.commit();
  };
  dir.write("first", "old");
  EXPECT_THROW(write_both("first/below"), EnvironmentError);
  EXPECT_EQ(read_file(dir / "first", 10), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
  write_both("second");
  EXPECT_EQ(read_file(dir / "first", 10) + read_file(dir / "second", 10), "newnew");
}

}  // namespace
}  // namespace tendril
