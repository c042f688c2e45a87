#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace tendril {

// Throws InputError for a file that is missing, unreadable, larger than `limit_bytes` or not a
// regular file: reading a FIFO or a device could block for ever.
std::string read_file(const std::filesystem::path& file, std::size_t limit_bytes);

// Likewise, for what an earlier run wrote and this one may replace: it does not become an input.
std::string read_earlier_output(const std::filesystem::path& file, std::size_t limit_bytes);

// Replaces `file` whole or not at all, making its folder if need be and keeping its permissions.
// Throws as `FileBatch::add` does.
void write_file_atomically(const std::filesystem::path& file, std::string_view bytes);

}  // namespace tendril
