// A draft has no name until the moment before it replaces its file, so the system removes it if
// the process is killed. Where a file system cannot do that, or for that moment, its name says who
// is writing it, and the next writer in the folder removes it once that process has gone.

#include "support/src/system/file_batch.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <tendril/error.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <mutex>
#include <set>
#include <system_error>

#include "support/src/hash.h"
#include "support/src/system/inputs.h"

namespace tendril {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftPrefix = ".tendril-";
constexpr std::string_view kDraftSuffix = ".tmp";
// Whether a process on another machine, or in another container, still runs cannot be asked.
constexpr std::chrono::hours kLongestWrite(1);

EnvironmentError failure(const fs::path& file, const std::string& why) {
  return {{file.string()}, "cannot write the file: " + why};
}

const std::string& machine_tag() {
  static const std::string tag = [] {
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    return fmt::format("@{:08x}", static_cast<std::uint32_t>(hash_bytes(host.data())));
  }();
  return tag;
}

std::string next_draft_name() {
  static std::atomic<unsigned> serial{0};
  return fmt::format("{}{}-{}{}{}", kDraftPrefix, ::getpid(), serial++, machine_tag(),
                     kDraftSuffix);
}

bool is_abandoned_draft(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  if (!name.starts_with(kDraftPrefix) || !name.ends_with(kDraftSuffix)) return false;
  pid_t writer = 0;
  std::from_chars(name.data() + kDraftPrefix.size(), name.data() + name.size(), writer);
  if (writer <= 0) return false;
  const bool from_here =
      name.find('@') == std::string::npos || name.find(machine_tag()) != std::string::npos;
  if (from_here && ::kill(writer, 0) != 0 && errno == ESRCH) return true;
  std::error_code gone;
  const fs::file_time_type written = entry.last_write_time(gone);
  return !gone && written < fs::file_time_type::clock::now() - kLongestWrite;
}

void tidy_once(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> tidied;
  const std::lock_guard lock(mutex);
  if (tidied.insert(folder).second) remove_abandoned_drafts(folder);
}

// Negative if there can be none. Each stays open until the commit, so they may take only half of
// the process's descriptors.
int open_unnamed(const fs::path& folder) {
  static const bool can_be_named = ::access("/proc/self/fd", X_OK) == 0;
  rlimit descriptors{};
  if (!can_be_named || ::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return -1;
  const int number = ::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (number < 0 || static_cast<rlim_t>(number) < descriptors.rlim_cur / 2) return number;
  ::close(number);
  return -1;
}

bool give_name(const Descriptor& unnamed, const fs::path& name) {
  const std::string self = fmt::format("/proc/self/fd/{}", unnamed.get());
  const auto link = [&] {
    return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  // A killed writer may have had this process's number.
  return link() || (errno == EEXIST && ::unlink(name.c_str()) == 0 && link());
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

// Renaming asks only the folder's leave, and the system lets root write to anything.
bool is_read_only(const fs::path& file, const struct stat& status) {
  return (status.st_mode & 0222U) == 0 || (::access(file.c_str(), W_OK) != 0 && errno == EACCES);
}

}  // namespace

FileBatch::FileBatch(Pace pace) {
  if (pace == Pace::kBrief) until_done_.emplace();
}

FileBatch::~FileBatch() {
  for (const Draft& draft : drafts_) ::unlink(draft.path.c_str());
}

void FileBatch::add(const fs::path& file, std::string_view bytes) {
  refuse_if_input(file);
  const fs::path destination = destination_of(file);
  struct stat existing{};
  const bool replacing = ::stat(destination.c_str(), &existing) == 0;
  if (replacing && !S_ISREG(existing.st_mode)) throw failure(file, "it is not a regular file");
  if (replacing && is_read_only(destination, existing)) throw failure(file, "it is read-only");
  const fs::path folder = destination.has_parent_path() ? destination.parent_path() : ".";
  std::error_code error;
  // As it was spelt, so that it can be read back by that name.
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) throw failure(file, error.message());
  tidy_once(folder);

  const Draft& draft = drafts_.emplace_back(
      Draft{file, destination, folder / next_draft_name(), Descriptor(open_unnamed(folder))});
  Descriptor named(
      draft.unnamed.get() >= 0
          ? -1
          : ::open(draft.path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  const int output = std::max(draft.unnamed.get(), named.get());
  if (output < 0) throw failure(file, last_failure());
  if (replacing) keep_owner_and_permissions(output, existing);
  if (!write_all(output, bytes) || !named.close()) throw failure(file, last_failure());
}

void FileBatch::write_at(std::size_t offset, std::string_view bytes) {
  const Draft& draft = drafts_.back();
  Descriptor named(draft.unnamed.get() >= 0 ? -1
                                            : ::open(draft.path.c_str(), O_WRONLY | O_CLOEXEC));
  const int output = std::max(draft.unnamed.get(), named.get());
  if (output < 0 || ::lseek(output, static_cast<off_t>(offset), SEEK_SET) < 0 ||
      !write_all(output, bytes) || !named.close()) {
    throw failure(draft.file, last_failure());
  }
}

void FileBatch::commit() {
  if (!until_done_) until_done_.emplace();
  for (const Draft& draft : drafts_) {
    if ((draft.unnamed.get() >= 0 && !give_name(draft.unnamed, draft.path)) ||
        ::rename(draft.path.c_str(), draft.destination.c_str()) != 0) {
      throw failure(draft.file, last_failure());
    }
  }
  drafts_.clear();
}

void check_writable(const fs::path& file) { FileBatch().add(file, ""); }

void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (is_abandoned_draft(entry)) ::unlink(entry.path().c_str());
  }
}

}  // namespace tendril
