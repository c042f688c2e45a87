#include "support/src/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <tendril/error.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/src/interrupts.h"

namespace tendril {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int get() const { return number_; }
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

std::string last_failure() { return std::generic_category().message(errno); }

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

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t limit_bytes) {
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
  std::string bytes(size, '\0');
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
  const auto failure = [&](const std::string& why) {
    return EnvironmentError({file.string()}, "cannot write the file: " + why);
  };
  std::error_code error;
  // Write through a link rather than replace it.
  const fs::path target = fs::is_symlink(file, error) ? fs::weakly_canonical(file, error) : file;
  struct stat existing{};
  const bool replacing = ::stat(target.c_str(), &existing) == 0;
  if (replacing && !S_ISREG(existing.st_mode)) throw failure("it is not a regular file");
  if (target.has_parent_path()) {
    fs::create_directories(target.parent_path(), error);
    if (error) throw failure(error.message());
  }

  const Uninterrupted until_renamed;
  static std::atomic<unsigned> serial{0};
  const fs::path draft =
      target.parent_path() / fmt::format(".tendril-{}-{}.tmp", ::getpid(), serial++);
  Descriptor output(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (output.get() < 0) throw failure(last_failure());
  if (replacing) ::fchmod(output.get(), existing.st_mode & 0777U);
  if (!write_all(output.get(), bytes) || !output.close() ||
      ::rename(draft.c_str(), target.c_str()) != 0) {
    const std::string why = last_failure();
    ::unlink(draft.c_str());
    throw failure(why);
  }
}

}  // namespace tendril
