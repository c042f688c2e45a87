#include "server/src/files/state_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <tendril/error.h>

#include <cstdlib>
#include <random>

#include "support/src/hash.h"
#include "support/src/system/files.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kTokenDigits = 32;
constexpr std::size_t kMaxKeptBytes = std::size_t{64} << 20;

void make_folders(const fs::path& folder) {
  std::error_code ignored;
  if (folder.empty() || fs::exists(folder, ignored)) return;
  make_folders(folder.parent_path());
  if (::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) {
    throw EnvironmentError({folder.string()}, "cannot make the folder: " + last_failure());
  }
}

// Whoever else could write there could choose the token.
int open_private_folder(const fs::path& folder) {
  make_folders(folder);
  struct stat status{};
  if (::stat(folder.c_str(), &status) == 0 && status.st_uid != ::geteuid()) {
    throw EnvironmentError({folder.string()}, "the folder is another user's");
  }
  if ((status.st_mode & 0077U) != 0) ::chmod(folder.c_str(), 0700);
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) {
    throw EnvironmentError({folder.string()}, "cannot open the folder: " + last_failure());
  }
  return descriptor;
}

}  // namespace

HeldFolder::HeldFolder(fs::path folder, IfHeld if_held)
    : folder_(std::move(folder)), lock_(open_private_folder(folder_)) {
  const int operation = LOCK_EX | (if_held == IfHeld::kWait ? 0 : LOCK_NB);
  // On a file system without locks, the folder is ours as far as anyone can tell.
  is_held_ = ::flock(lock_.get(), operation) == 0 || errno != EWOULDBLOCK;
}

std::string HeldFolder::read(const char* name) const {
  std::error_code ignored;
  return fs::exists(folder_ / name, ignored) ? read_file(folder_ / name, kMaxKeptBytes) : "";
}

void HeldFolder::write(const char* name, std::string_view bytes) const {
  write_file_atomically(folder_ / name, bytes);
  ::chmod((folder_ / name).c_str(), 0600);  // until now, the folder kept others out
}

void HeldFolder::remove(const char* name) const { ::unlink((folder_ / name).c_str()); }

StateFolder StateFolder::of_this_user() {
  const auto absolute_path_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value == '/' ? fs::path(value) : fs::path();
  };
  const fs::path state = absolute_path_in("XDG_STATE_HOME");
  const fs::path home = absolute_path_in("HOME");
  if (!state.empty()) return StateFolder(state / "tendril");
  return StateFolder(home.empty() ? home : home / ".local/state/tendril");
}

fs::path StateFolder::place_for(const char* sort, const fs::path& subject) const {
  if (folder_.empty()) throw EnvironmentError("neither XDG_STATE_HOME nor HOME names a folder");
  const Descriptor checked(open_private_folder(folder_));
  return folder_ / sort / fmt::format("{:016x}", hash_bytes(subject.native()));
}

std::string StateFolder::token(const fs::path& project, const char* name) const {
  const HeldFolder held(place_for("projects", project), HeldFolder::IfHeld::kWait);
  std::string token = held.read(name);
  if (token.size() != kTokenDigits) {
    token = random_token();
    held.write(name, token);
  }
  return token;
}

std::string random_token() {
  std::random_device source;
  std::string token;
  while (token.size() < kTokenDigits) token += fmt::format("{:08x}", source());
  return token;
}

}  // namespace tendril::server
