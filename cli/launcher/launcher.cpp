// The tarball's `tendril`. It is linked statically, and starts the real one through the loader and
// the libraries that lie beside it, so it needs nothing of the system but the kernel.

#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

int main(int count, char** words) {
  constexpr int kEnvironmentFailed = 3;
  // As the kernel was given it, which needs no /proc.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how getauxval gives it
  const char* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code unfound;
  const std::filesystem::path lib =
      std::filesystem::canonical(started_as, unfound).parent_path() / "lib";
  std::vector<std::string> command{lib / "ld.so", "--inhibit-cache", "--library-path", lib,
                                   lib / "tendril"};
  command.insert(command.end(), words + 1, words + count);
  std::vector<char*> pointers;
  pointers.reserve(command.size() + 1);
  for (std::string& word : command) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execv(pointers.front(), pointers.data());
  std::perror(
      "tendril: error: cannot start; keep it beside its lib/, and link to it from elsewhere");
  return kEnvironmentFailed;
}
