#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string_view>

#include "support/src/system/descriptor.h"
#include "support/src/system/interrupts.h"

namespace tendril {

// Files that belong together. Each is written as a draft beside its place, and none replaces
// anything until all are whole. A thread may hold only one batch at a time.
class FileBatch {
 public:
  // An interrupt waits for a brief batch, but for a long one only while it is committed.
  enum class Pace { kBrief, kLong };

  explicit FileBatch(Pace pace = Pace::kBrief);
  // Removes the drafts that were not committed.
  ~FileBatch();

  // Makes the file's folder if need be. Throws InputError for one of the command's inputs, and
  // EnvironmentError, also for a file that is read-only.
  void add(const std::filesystem::path& file, std::string_view bytes);
  // Writes more of the file that was added last, so that it need not all be in memory. These two
  // throw EnvironmentError.
  void write_at(std::size_t offset, std::string_view bytes);
  void commit();

 private:
  struct Draft {
    std::filesystem::path file;
    std::filesystem::path destination;
    std::filesystem::path path;
    Descriptor unnamed;  // open while the draft is not yet at `path`
  };

  std::optional<Uninterrupted> until_done_;
  std::deque<Draft> drafts_;
};

// Finds out before long work whether `file` can be written. Throws as `FileBatch::add` does.
void check_writable(const std::filesystem::path& file);

// Removes the drafts of writers that were killed. A batch does so in each folder that it writes to.
void remove_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace tendril
