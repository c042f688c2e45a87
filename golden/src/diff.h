#pragma once

#include <tendril/golden/compare.h>

#include <filesystem>

#include "golden/src/report/report_folder.h"

namespace tendril::golden {

struct DiffOptions {
  std::filesystem::path expected;  // two images, or two folders
  std::filesystem::path actual;
  std::filesystem::path output;  // the amplified difference, or a folder for them; may be empty
  Tolerance tolerance;           // NAME.png.yaml beside an expected picture adds to it
  std::string filter;            // part of a picture's path in its folder
  Shard shard;
  bool update = false;          // each picture that differs or is new becomes the expected one
  bool remove_missing = false;  // an expected picture without an actual one is removed
  int threads = 0;
};

// Images in folders are paired by their paths inside them, and a damaged one is an error among the
// results. It prepares `outputs`. Throws InputError and EnvironmentError.
Report diff(const DiffOptions& options, const Outputs& outputs);

}  // namespace tendril::golden
