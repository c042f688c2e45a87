#include "server/src/files/library.h"

#include <sys/stat.h>
#include <tendril/error.h>

#include <algorithm>

#include "authoring/src/scenes/scene_search.h"
#include "authoring/src/scenes/scene_source.h"
#include "support/src/embedded_file.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"

namespace tendril {
std::span<const EmbeddedFile> gallery_files();
}

namespace tendril::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFirstScene = "demo.yaml";

bool is_within(const fs::path& file, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

fs::path real_folder(const fs::path& folder) {
  std::error_code error;
  fs::path real = fs::canonical(folder.empty() ? "." : folder, error);
  if (error || !fs::is_directory(real, error)) {
    throw InputError({folder.string()}, "no such folder");
  }
  return real;
}

bool is_left_out(const fs::path& folder) {
  return sim::is_never_searched(folder) || folder.filename() == "golden";
}

}  // namespace

Library::Library(const std::optional<fs::path>& target, const std::optional<fs::path>& root) {
  if (!target) return;
  std::error_code error;
  if (!fs::exists(*target, error)) read_file(*target, 0);  // throws, and explains
  const bool is_folder = fs::is_directory(*target, error);
  folder_ = is_folder ? *target : target->parent_path();
  if (!is_folder) single_name_ = target->filename().string();
  project_ = real_folder(folder_);
  if (root) {
    roots_ = {real_folder(*root)};
  } else {
    roots_ = {project_};
    // A service is often started in "/", which would bound nothing.
    if (real_folder(".") != "/") roots_.push_back(real_folder("."));
  }
  check_inside(*target);
}

std::vector<std::string> Library::list_files() const {
  if (is_single_file()) return {single_name_};
  std::vector<std::string> names;
  if (is_built_in()) {
    for (const EmbeddedFile& file : gallery_files()) names.emplace_back(file.name);
    return names;
  }
  std::error_code error;
  fs::recursive_directory_iterator entry(folder_, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    if (is_left_out(entry->path())) {
      entry.disable_recursion_pending();
    } else {
      names.push_back(entry->path().lexically_relative(folder_).string());
    }
  }
  return names;
}

void Library::check_inside(const fs::path& file) const {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(file), error);
  const auto holds_file = [&](const fs::path& root) { return is_within(real, root); };
  // The system would read the name only up to a NUL, and so open another file than was checked.
  const bool is_cut_short = file.native().find('\0') != std::string::npos;
  if (error || is_cut_short || std::none_of(roots_.begin(), roots_.end(), holds_file)) {
    throw InputError({file.string()},
                     "this is outside the folder being served; move it in, or widen --root");
  }
}

std::string Library::read(const fs::path& file, std::size_t limit_bytes) const {
  if (!is_built_in()) {
    check_inside(file);
    return read_file(file, limit_bytes);
  }
  for (const EmbeddedFile& embedded : gallery_files()) {
    if (file.lexically_normal() == embedded.name) return std::string(embedded.bytes);
  }
  throw InputError({file.string()}, "the built-in gallery has no such file");
}

fs::path Library::true_name_of(const fs::path& file) const {
  std::error_code ignored;
  return is_built_in() ? file : fs::weakly_canonical(fs::absolute(file, ignored), ignored);
}

void Library::check_writable(const fs::path& file) const {
  if (is_built_in()) {
    throw InputError("the built-in gallery cannot be changed; serve a scene of your own");
  }
  check_inside(file);
  tendril::check_writable(file);
}

void Library::write(const fs::path& file, std::string_view bytes) const {
  check_writable(file);
  write_file_atomically(file, bytes);
}

FileStamp Library::stamp(const fs::path& file) const {
  struct stat status{};
  if (is_built_in() || ::stat(file.c_str(), &status) != 0) return {};
  const auto nanoseconds = [](const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                     time.tv_nsec);
  };
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

std::vector<std::string> SceneFinder::search() {
  if (library_.is_single_file()) return library_.list_files();
  std::map<std::string, Verdict> verdicts;
  for (const std::string& name : library_.list_files()) {
    const FileStamp stamp = library_.stamp(library_.file_of(name));
    const auto known = verdicts_.find(name);
    const bool is_unchanged = known != verdicts_.end() && known->second.stamp == stamp;
    verdicts[name] = is_unchanged ? known->second : Verdict{stamp, is_scene(name)};
  }
  verdicts_ = std::move(verdicts);

  std::vector<std::string> names;
  for (const auto& [name, verdict] : verdicts_) {
    if (verdict.is_scene) names.insert(name == kFirstScene ? names.begin() : names.end(), name);
  }
  return names;
}

bool SceneFinder::is_scene(const std::string& name) const {
  if (!sim::has_scene_name(name)) return false;
  try {
    return sim::looks_like_scene(library_.read(library_.file_of(name), sim::kMaxCandidateBytes));
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace tendril::server
