#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "support/src/system/interrupts.h"

namespace tendril {

// Files that belong together. Each is written as a draft beside its place, and none replaces
// anything until all are whole. A thread may hold only one batch at a time.
class FileBatch {
 public:
  // Removes the drafts that were not committed.
  ~FileBatch();

  // Makes the file's folder if need be. Both throw EnvironmentError.
  void add(const std::filesystem::path& file, std::string_view bytes);
  void commit();

 private:
  struct Draft {
    std::filesystem::path file;
    std::filesystem::path target;  // where the link leads, if `file` is one
    std::filesystem::path path;
  };

  Uninterrupted until_done_;
  std::vector<Draft> drafts_;
};

// Finds out before long work whether `file` can be written. Throws EnvironmentError if not.
void check_writable(const std::filesystem::path& file);

}  // namespace tendril
