#include "support/src/system/file_batch.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <tendril/error.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>

#include "support/src/system/descriptor.h"

namespace tendril {
namespace {

namespace fs = std::filesystem;

EnvironmentError failure(const fs::path& file, const std::string& why) {
  return {{file.string()}, "cannot write the file: " + why};
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

// As far as the process may. Root in a container would otherwise take a scene from its author.
void keep_owner_and_permissions(int descriptor, const struct stat& existing) {
  [[maybe_unused]] const int refused = ::fchown(descriptor, existing.st_uid, existing.st_gid);
  ::fchmod(descriptor, existing.st_mode & 0777U);
}

}  // namespace

FileBatch::~FileBatch() {
  for (const Draft& draft : drafts_) ::unlink(draft.path.c_str());
}

void FileBatch::add(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  const fs::path target = fs::is_symlink(file, error) ? fs::weakly_canonical(file, error) : file;
  struct stat existing{};
  const bool replacing = ::stat(target.c_str(), &existing) == 0;
  if (replacing && !S_ISREG(existing.st_mode)) throw failure(file, "it is not a regular file");
  if (target.has_parent_path()) {
    fs::create_directories(target.parent_path(), error);
    if (error) throw failure(file, error.message());
  }

  static std::atomic<unsigned> serial{0};
  drafts_.push_back(
      {file, target,
       target.parent_path() / fmt::format(".tendril-{}-{}.tmp", ::getpid(), serial++)});
  Descriptor output(
      ::open(drafts_.back().path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (output.get() < 0) throw failure(file, last_failure());
  if (replacing) keep_owner_and_permissions(output.get(), existing);
  if (!write_all(output.get(), bytes) || !output.close()) throw failure(file, last_failure());
}

void FileBatch::commit() {
  for (const Draft& draft : drafts_) {
    if (::rename(draft.path.c_str(), draft.target.c_str()) != 0) {
      throw failure(draft.file, last_failure());
    }
  }
  drafts_.clear();
}

void check_writable(const fs::path& file) { FileBatch().add(file, ""); }

}  // namespace tendril
