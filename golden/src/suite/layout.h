// Where tests are found, and where their golden images and records are kept.

#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace tendril::golden {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{256} << 20;

// golden/NAME, beside a scene or a draw list.
std::filesystem::path golden_folder(const std::filesystem::path& source);
std::string golden_name(const std::string& test, std::int64_t tick);
std::string record_name(const std::string& test);

// What results call a golden image or a test: scenes/cave/pull-30 for scenes/golden/cave/pull-30.
std::string result_name(const std::filesystem::path& golden_folder, const std::string& leaf);

struct Discovery {
  std::vector<std::filesystem::path> sources;    // sorted, each once
  std::vector<std::filesystem::path> abandoned;  // golden folders that belong to no source
};

// Throws InputError for a path that is not there, or two sources that would share a golden folder.
Discovery discover(const std::vector<std::filesystem::path>& paths);

// The images and records in a source's golden folder that are not `expected`.
std::vector<std::filesystem::path> orphans_in(const std::filesystem::path& folder,
                                              const std::set<std::string>& expected);
// Those in an abandoned folder. It may be another tool's, so only names like ours count.
std::vector<std::filesystem::path> abandoned_files(const std::filesystem::path& folder);

}  // namespace tendril::golden
