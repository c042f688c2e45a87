// Keeps a command from writing over what it has read. Files are known by their inodes, so no
// spelling of a path, and no link, gets round it.

#pragma once

#include <filesystem>

namespace tendril {

// While one exists, each file that `read_file` reads, on any thread, is an input, and nothing can
// be written in its place. There is at most one at a time.
class InputGuard {
 public:
  InputGuard();
  InputGuard(const InputGuard&) = delete;
  InputGuard& operator=(const InputGuard&) = delete;
  ~InputGuard();
};

// For a file that will be read only after writing has begun.
void note_input(const std::filesystem::path& file);

bool is_input(const std::filesystem::path& file);

// Throws InputError, naming the input, if `output` is one. Every write checks this; work that
// writes many files checks them all first.
void refuse_if_input(const std::filesystem::path& output);

// The file that a write to `file` lands on, through links and through folders yet to be made.
std::filesystem::path destination_of(const std::filesystem::path& file);

}  // namespace tendril
