#include "golden/src/suite/discovery.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <map>
#include <set>

#include "authoring/src/scenes/scene_search.h"
#include "authoring/src/scenes/scene_source.h"
#include "golden/src/report/report_folder.h"
#include "golden/src/suite/golden_folder.h"
#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/limits.h"
#include "support/src/system/files.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

// Relative where it can be, so that a report means the same in another checkout.
fs::path tidied(const fs::path& path) {
  const fs::path relative =
      fs::absolute(path).lexically_normal().lexically_relative(fs::current_path());
  return (relative.empty() || *relative.begin() == ".." ? path : relative).lexically_normal();
}

bool has_tests(const fs::path& file) {
  if (raster::has_draw_list_name(file)) return true;
  if (fs::file_size(file) > raster::kMaxDrawListBytes) return false;
  const std::string text = read_file(file, raster::kMaxDrawListBytes);
  return sim::looks_like_scene(text.substr(0, sim::kMaxCandidateBytes));
}

void search(const fs::path& folder, Discovery& found) {
  std::set<fs::path> claimed;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path path = entry.path().lexically_normal();
    if (sim::is_never_searched(path)) continue;
    if (entry.is_directory() && !entry.is_symlink() && !is_report_folder(path)) search(path, found);
    if (!entry.is_regular_file() || !sim::has_scene_name(path) || !has_tests(path)) continue;
    found.files.push_back(path);
    claimed.insert(golden_folder(path));
  }
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "golden", no_folder)) {
    const fs::path path = entry.path().lexically_normal();
    if (!entry.is_directory() || claimed.contains(path) || !looks_like_golden_folder(path))
      continue;
    // A file too broken to look like a scene keeps its golden images, and fails for what it is.
    fs::path namesake;
    for (const char* extension : {".yaml", ".yml", ".json"}) {
      const fs::path file = (folder / (path.filename().string() + extension)).lexically_normal();
      if (fs::is_regular_file(file)) namesake = file;
    }
    if (namesake.empty()) {
      found.abandoned.push_back(path);
    } else {
      found.files.push_back(namesake);
    }
  }
}

void sort_and_drop_repeats(std::vector<fs::path>& paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
}

void refuse_shared_folders(const std::vector<fs::path>& files) {
  std::map<fs::path, fs::path> owners;
  for (const fs::path& file : files) {
    const auto [owner, is_new] = owners.emplace(golden_folder(file), file);
    if (is_new) continue;
    throw InputError({file.string()},
                     fmt::format("this and {} would share the folder {}; rename one",
                                 owner->second.string(), owner->first.string()));
  }
}

}  // namespace

Discovery discover(const std::vector<fs::path>& paths) {
  Discovery found;
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw InputError({path.string()}, "no such file or folder");
    if (fs::is_directory(path)) {
      search(tidied(path), found);
    } else {
      found.files.push_back(tidied(path));
    }
  }
  sort_and_drop_repeats(found.files);
  sort_and_drop_repeats(found.abandoned);
  refuse_shared_folders(found.files);
  return found;
}

}  // namespace tendril::golden
