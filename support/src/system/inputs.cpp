#include "support/src/system/inputs.h"

#include <sys/stat.h>
#include <tendril/error.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace tendril {
namespace {

namespace fs = std::filesystem;
using Identity = std::pair<dev_t, ino_t>;

std::mutex mutex;
// Each under the name by which it was first read. Absent without a guard.
std::optional<std::map<Identity, std::string>> inputs;

std::optional<Identity> identity_of(const fs::path& file) {
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) return std::nullopt;
  return Identity(status.st_dev, status.st_ino);
}

std::optional<std::string> input_at(const fs::path& file) {
  const std::optional<Identity> identity = identity_of(destination_of(file));
  const std::lock_guard lock(mutex);
  if (!identity || !inputs || !inputs->contains(*identity)) return std::nullopt;
  return inputs->at(*identity);
}

}  // namespace

InputGuard::InputGuard() {
  const std::lock_guard lock(mutex);
  inputs.emplace();
}

InputGuard::~InputGuard() {
  const std::lock_guard lock(mutex);
  inputs.reset();
}

void note_input(const fs::path& file) {
  const std::optional<Identity> identity = identity_of(file);
  const std::lock_guard lock(mutex);
  if (identity && inputs) inputs->try_emplace(*identity, file.string());
}

bool is_input(const fs::path& file) { return input_at(file).has_value(); }

void refuse_if_input(const fs::path& output) {
  const std::optional<std::string> input = input_at(output);
  if (!input) return;
  throw InputError({*input}, "the output " + (output == *input ? "" : output.string() + " ") +
                                 "would overwrite this input; give it another name");
}

fs::path destination_of(const fs::path& file) {
  std::error_code error;
  if (!fs::is_symlink(file, error) && std::find(file.begin(), file.end(), "..") == file.end()) {
    return file;
  }
  // Part by part, since "new/.." leads back to where links must be followed again.
  fs::path place;
  for (const fs::path& part : fs::absolute(file, error)) {
    place = fs::weakly_canonical(place / part, error);
    if (error) return file;
  }
  return place;
}

}  // namespace tendril
