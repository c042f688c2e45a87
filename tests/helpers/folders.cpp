#include "tests/helpers/folders.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "support/src/system/files.h"

namespace tendril::test {

namespace fs = std::filesystem;

fs::path source_dir() { return TENDRIL_SOURCE_DIR; }

ScratchDir::ScratchDir() {
  std::string name = fs::temp_directory_path() / "tendril-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const fs::path& name, std::string_view bytes) const {
  write_file_atomically(path_ / name, bytes);
  return path_ / name;
}

}  // namespace tendril::test
