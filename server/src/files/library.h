// The scenes on offer, and the only way by which anything is read or written for a viewer.

#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::server {

// Differs once a file has been written, replaced, made or removed.
using FileStamp = std::array<std::int64_t, 4>;

// Any thread may use it.
class Library {
 public:
  // `target` is a scene or a folder of them; without one, the gallery inside the binary. Without a
  // `root`, files may be in the working directory or the target's folder. Throws InputError.
  Library(const std::optional<std::filesystem::path>& target,
          const std::optional<std::filesystem::path>& root);

  bool is_built_in() const { return roots_.empty(); }
  bool is_single_file() const { return !single_name_.empty(); }

  // The folder that is served, by its one true name. Empty for the built-in gallery.
  const std::filesystem::path& project() const { return project_; }

  // The names of all the files that may be scenes, in no order.
  std::vector<std::string> list_files() const;
  std::filesystem::path file_of(const std::string& name) const { return folder_ / name; }

  // The same however the file is reached.
  std::filesystem::path true_name_of(const std::filesystem::path& file) const;

  // Throws Error for the built-in gallery, and for a file that is read-only or outside the roots.
  void check_writable(const std::filesystem::path& file) const;
  // These throw InputError for a file outside the roots, wherever its links lead.
  void check_inside(const std::filesystem::path& file) const;
  std::string read(const std::filesystem::path& file, std::size_t limit_bytes) const;
  void write(const std::filesystem::path& file, std::string_view bytes) const;

  FileStamp stamp(const std::filesystem::path& file) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path project_;
  std::string single_name_;
  std::vector<std::filesystem::path> roots_;
};

// Tells a library's scenes from its other files, and reads each only once until it changes.
class SceneFinder {
 public:
  explicit SceneFinder(const Library& library) : library_(library) {}

  // The names are sorted, and the scene to show first leads them.
  std::vector<std::string> search();

 private:
  struct Verdict {
    FileStamp stamp;
    bool is_scene = false;
  };

  bool is_scene(const std::string& name) const;

  const Library& library_;
  std::map<std::string, Verdict> verdicts_;
};

}  // namespace tendril::server
