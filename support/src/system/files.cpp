#include "support/src/system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <tendril/error.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "support/src/prefault.h"
#include "support/src/system/descriptor.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/inputs.h"

namespace tendril {
namespace {

namespace fs = std::filesystem;

// Windows and macOS ignore case in names, so a project made there may have it wrong.
std::string explain_missing(const fs::path& file) {
  fs::path found;
  for (const fs::path& part : file) {
    std::error_code ignored;
    fs::path match = part;
    if (!fs::exists(found / part, ignored)) {
      for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, ignored)) {
        const fs::path name = entry.path().filename();
        if (strcasecmp(name.c_str(), part.c_str()) == 0) match = name;
      }
      if (match == part) return "no such file";
    }
    found /= match;
  }
  return fmt::format(R"(no such file; letter case matters here: did you mean "{}"?)",
                     found.string());
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t limit_bytes) {
  note_input(file);
  return read_earlier_output(file, limit_bytes);
}

std::string read_earlier_output(const fs::path& file, std::size_t limit_bytes) {
  const Place place{file.string()};
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) {
    throw InputError(place, errno == ENOENT ? explain_missing(file) : last_failure());
  }
  if (S_ISDIR(status.st_mode)) throw InputError(place, "this is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw InputError(place, "this is not a regular file");
  const auto size = static_cast<std::size_t>(status.st_size);
  if (size > limit_bytes) {
    throw InputError(place, fmt::format("the file has {} bytes, past the limit of {} MB", size,
                                        limit_bytes >> 20));
  }

  const Descriptor input(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (input.get() < 0) throw InputError(place, "cannot read the file: " + last_failure());
  std::string bytes;
  bytes.reserve(size);
  prefault(bytes.data(), size);
  bytes.resize(size);
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(input.get(), &bytes[filled], size - filled);
    if (count == 0) break;
    if (count > 0) filled += static_cast<std::size_t>(count);
    if (count < 0 && errno != EINTR) {
      throw InputError(place, "cannot read the file: " + last_failure());
    }
  }
  bytes.resize(filled);
  return bytes;
}

void write_file_atomically(const fs::path& file, std::string_view bytes) {
  FileBatch batch;
  batch.add(file, bytes);
  batch.commit();
}

}  // namespace tendril
