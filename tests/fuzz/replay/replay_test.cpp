#include <gmock/gmock.h>

#include "support/src/system/files.h"
#include "tests/fuzz/targets.h"
#include "tests/helpers/folders.h"

namespace tendril::test {
namespace {

namespace fs = std::filesystem;

class Fuzzing : public testing::TestWithParam<std::size_t> {
 protected:
  static const fuzz::Target& target() { return fuzz::all_targets()[GetParam()]; }

  static std::vector<fs::path> files_in(const char* folder) {
    std::error_code none;
    return {fs::directory_iterator(source_dir() / "tests/fuzz" / folder / target().name, none), {}};
  }
};

TEST_P(Fuzzing, StartsFromSeedsThatAreAccepted) {
  EXPECT_THAT(files_in("seeds"), testing::Not(testing::IsEmpty()));
  for (const fs::path& file : files_in("seeds")) {
    EXPECT_NO_THROW(target().use(read_file(file, 1 << 20))) << file;
  }
}

TEST_P(Fuzzing, FindingsStayMended) {
  for (const fs::path& file : files_in("findings")) {
    EXPECT_NO_THROW(fuzz::accepts(target(), read_file(file, 1 << 20))) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(, Fuzzing, testing::Range(std::size_t{0}, fuzz::all_targets().size()),
                         [](const auto& of) {
                           std::string name(fuzz::all_targets()[of.param].name);
                           std::erase(name, '-');
                           return name;
                         });

}  // namespace
}  // namespace tendril::test
