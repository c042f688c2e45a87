#pragma once

#include <filesystem>
#include <vector>

namespace tendril::golden {

struct Discovery {
  std::vector<std::filesystem::path> files;      // scenes and draw lists; sorted, each once
  std::vector<std::filesystem::path> abandoned;  // golden folders that belong to none of them
};

// Throws InputError for a path that is not there, or two files that would share a golden folder.
Discovery discover(const std::vector<std::filesystem::path>& paths);

}  // namespace tendril::golden
