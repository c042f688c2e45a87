#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/src/system/files.h"
#include "tests/helpers/folders.h"

namespace tendril::test {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the program as a user does, in a folder of its own.
class Shell : public testing::Test {
 protected:
  // `arguments` go through a shell, after the commands in `before`.
  Finished tendril(const std::string& arguments, const std::string& before = "") const {
    const ScratchDir streams;
    const std::string line =
        "cd '" + dir_.path().string() + "' && { " + before + " '" TENDRIL_BINARY "' " + arguments +
        "; } >'" + (streams / "out").string() + "' 2>'" + (streams / "err").string() + "'";
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read(streams / "out"), read(streams / "err")};
  }

  std::string read(const std::filesystem::path& name) const {
    return read_file(dir_ / name, 1 << 28);
  }

  ScratchDir dir_;
};

}  // namespace tendril::test
